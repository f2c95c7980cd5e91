package dev.duewheel.trials.faults;

import dev.duewheel.testsupport.DatabaseServer;
import dev.duewheel.trials.rig.Http;
import dev.duewheel.trials.rig.Store;
import dev.duewheel.trials.rig.Time;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/** Takes a store's room away, and gives it back as an operator would. */
final class FullDisk {
  private static final int MOST_BALLAST = 1_000;
  private static final int PROBE_MILLIS = 3_000;

  private final Disk disk;
  private final Store store;
  private final Cluster cluster;
  private final String ballast;

  FullDisk(Disk disk, Store store, Cluster cluster) {
    this.disk = disk;
    this.store = store;
    this.cluster = cluster;
    // Random, since PostgreSQL compresses.
    byte[] noise = new byte[150_000];
    new Random(0).nextBytes(noise);
    ballast = Base64.getEncoder().encodeToString(noise);
  }

  /**
   * Returns how the store first failed, or nothing if it never did. A database has room in hand
   * inside its own files, so large deadlines are created until that is gone too.
   */
  Optional<String> fill() {
    if (!disk.fill(writers())) {
      return Optional.empty();
    }
    int refusals = 0;
    for (int i = 0; i < MOST_BALLAST; i++) {
      disk.topUp();
      Http.Reply reply = cluster.probe(cluster.up().get(0), ballast);
      // One failure could be chance, on a loaded machine.
      refusals = reply.isSuccess() ? 0 : refusals + 1;
      if (refusals == 3 || reply.status() == Http.NO_ANSWER) {
        String cause =
            reply.status() == Http.NO_ANSWER ? reply.body() : reply.json().path("detail").asText();
        return Optional.of(disk.method() + "; " + cause.lines().findFirst().orElse(""));
      }
    }
    return Optional.empty();
  }

  /** Frees the room, and tells whether the database needed a restart too. */
  boolean free() {
    disk.free(writers());
    if (store.server().isEmpty() || Time.within(PROBE_MILLIS, this::databaseTakesWrites)) {
      return false;
    }
    DatabaseServer database = store.server().get();
    database.crash();
    database.start();
    return true;
  }

  /** Asks past the nodes, so that a node that is stuck is not taken for a database that is. */
  private boolean databaseTakesWrites() {
    DriverManager.setLoginTimeout(PROBE_MILLIS / 1_000);
    try (Connection connection = store.connect();
        Statement statement = connection.createStatement()) {
      connection.setNetworkTimeout(Runnable::run, PROBE_MILLIS);
      statement.execute("CREATE TABLE IF NOT EXISTS probe (n INT)");
      return statement.executeUpdate("INSERT INTO probe VALUES (1)") == 1;
    } catch (SQLException e) {
      return false;
    }
  }

  private List<Long> writers() {
    return store
        .server()
        .map(database -> database.processes().stream().map(ProcessHandle::pid).toList())
        .orElseGet(() -> cluster.up().stream().map(node -> node.server().jvm().pid()).toList());
  }
}
