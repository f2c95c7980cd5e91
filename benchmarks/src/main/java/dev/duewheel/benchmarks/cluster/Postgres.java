package dev.duewheel.benchmarks.cluster;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** One database of the server under test. */
record Postgres(String url) {
  /** Returns the database of this name on the same server, which is made if it is missing. */
  Postgres sibling(String name) throws SQLException {
    if (query("SELECT 1 FROM pg_database WHERE datname = '" + name + "'").isEmpty()) {
      execute("CREATE DATABASE " + name);
    }
    return new Postgres(url.replaceFirst("(//[^/]*/)[^?]*", "$1" + name));
  }

  /** Like {@link #sibling}, and empty. Dropping one makes the server take a checkpoint. */
  Postgres emptySibling(String name) throws SQLException {
    execute("DROP DATABASE IF EXISTS " + name + " WITH (FORCE)");
    return sibling(name);
  }

  Connection connect() throws SQLException {
    return DriverManager.getConnection(url);
  }

  /** Opens a pool whose connections are all made before it is returned. */
  HikariDataSource pool(int size) throws SQLException {
    HikariConfig config = new HikariConfig();
    config.setJdbcUrl(url);
    config.setMaximumPoolSize(size);
    config.addDataSourceProperty("reWriteBatchedInserts", "true");
    HikariDataSource pool = new HikariDataSource(config);
    List<Connection> all = new ArrayList<>();
    while (all.size() < size) {
      all.add(pool.getConnection());
    }
    for (Connection connection : all) {
      connection.close();
    }
    return pool;
  }

  void execute(String sql) throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** Returns the first column of each row. */
  List<String> query(String sql) throws SQLException {
    try (Connection connection = connect()) {
      return query(connection, sql);
    }
  }

  static List<String> query(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      List<String> values = new ArrayList<>();
      while (rows.next()) {
        values.add(rows.getString(1));
      }
      return values;
    }
  }
}
