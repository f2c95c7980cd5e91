package dev.duewheel.trials.rig;

import dev.duewheel.testsupport.Database;
import dev.duewheel.testsupport.DatabaseServer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;

/** A new, empty store with durable commits: a SQLite file, or a database on a private server. */
public record Store(StoreKind kind, String url, Optional<DatabaseServer> server)
    implements AutoCloseable {
  private static final String SQLITE = "jdbc:sqlite:";

  /** Makes a store whose data is all below the folder. */
  public static Store start(StoreKind kind, Path folder) {
    if (kind == StoreKind.SQLITE) {
      return new Store(kind, SQLITE + folder.resolve("duewheel.db"), Optional.empty());
    }
    // MySQL would keep every change for 30 days in its binary log.
    Map<String, String> settings =
        kind == StoreKind.MYSQL
            ? Map.of("binlog_expire_logs_seconds", "60", "max_binlog_size", "64M")
            : Map.of();
    DatabaseServer server = Database.valueOf(kind.name()).startDurable(settings, folder);
    // The server is shipped without MySQL's driver, which is on this class path.
    String url = server.freshUrl().replace("jdbc:mysql:", "jdbc:mariadb:");
    return new Store(kind, url, Optional.of(server));
  }

  /** Returns the file of a SQLite store. */
  public Path file() {
    return Path.of(url.substring(SQLITE.length()));
  }

  public Connection connect() throws SQLException {
    return DriverManager.getConnection(url);
  }

  public String version() {
    return server.map(DatabaseServer::version).orElse("SQLite");
  }

  @Override
  public void close() {
    server.ifPresent(DatabaseServer::close);
  }
}
