package dev.duewheel.simulation;

import static dev.duewheel.simulation.Scheduler.MICRO;
import static dev.duewheel.simulation.Scheduler.MILLI;

import dev.duewheel.internal.sql.Store;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import javax.sql.DataSource;

/** The way from the nodes to the database, and the database's own part in faults. */
final class Network {
  final World world;
  final Backend backend;
  final Referee referee;

  private final List<Wire> open = new ArrayList<>();
  private final Deque<CompletableFuture<Void>> queue = new ArrayDeque<>();
  private final Map<Thread, Wire> inUse = new HashMap<>();
  private long downUntil;

  Network(World world, Backend backend, Referee referee) {
    this.world = world;
    this.backend = backend;
    this.referee = referee;
  }

  /** Opens a node's store, so that the referee hears of each transaction at its commit. */
  Store open(Life life) {
    DataSource connections = proxy(DataSource.class, (self, method, arguments) -> connection(life));
    Store store = backend.open(connections, world.setup().isShared());
    return new WatchedStore(
        store, log -> inUse.get(Thread.currentThread()).onCommit(log), world.scheduler()::fail);
  }

  Connection connection(Life life) throws SQLException {
    Wire wire = connect(life);
    inUse.put(Thread.currentThread(), wire);
    return proxy(Connection.class, wire);
  }

  void goDown(long nanos) {
    downUntil = world.scheduler().now() + nanos;
    List.copyOf(open).forEach(Wire::end);
  }

  /** Ends the transactions of dead nodes and, as a server does, those of silent ones. */
  void endAbandonedTransactions() {
    while (true) {
      world.scheduler().sleep(20 * MILLI);
      List.copyOf(open).stream().filter(Wire::isAbandoned).forEach(Wire::end);
    }
  }

  void ended(Wire wire, Connection connection) throws SQLException {
    backend.giveBack(connection);
    open.remove(wire);
    while (!queue.isEmpty()) {
      queue.remove().complete(null);
    }
  }

  static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(Network.class.getClassLoader(), new Class<?>[] {type}, handler));
  }

  static SQLException broken() {
    return new SQLException("the connection is broken", "08006");
  }

  private Wire connect(Life life) throws SQLException {
    Scheduler scheduler = world.scheduler();
    scheduler.sleep(MICRO, 50 * MICRO);
    while (scheduler.now() >= Math.max(downUntil, life.cutOffUntil)) {
      Connection connection = backend.borrow();
      if (connection != null) {
        Wire wire = new Wire(this, life, connection);
        open.add(wire);
        return wire;
      }
      CompletableFuture<Void> turn = new CompletableFuture<>();
      queue.add(turn);
      scheduler.await(turn, Long.MAX_VALUE);
    }
    scheduler.sleep(MILLI, 500 * MILLI);
    throw broken();
  }
}
