package dev.duewheel.cluster;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import javax.sql.DataSource;

/** Stands between a node and its pool, to watch, stall or fail what the node sends. */
final class Tap {
  static final String COMMIT = "commit";

  /** Hears a statement's SQL, or {@link #COMMIT}. */
  @FunctionalInterface
  interface Hook {
    void hear(String sql) throws Exception;
  }

  volatile Hook before = sql -> {};
  volatile Hook after = sql -> {};

  DataSource around(DataSource pool) {
    return wrap(DataSource.class, pool, "");
  }

  private <T> T wrap(Class<T> type, Object real, String sql) {
    return type.cast(
        Proxy.newProxyInstance(
            Tap.class.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> call(real, method, arguments, sql)));
  }

  private Object call(Object real, Method method, Object[] arguments, String sql) throws Throwable {
    String name = method.getName();
    String heard = name.equals(COMMIT) ? COMMIT : name.startsWith("execute") ? sql : null;
    if (heard != null) {
      before.hear(heard);
    }
    Object result;
    try {
      result = method.invoke(real, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
    if (heard != null) {
      after.hear(heard);
    }
    return switch (name) {
      case "getConnection" -> wrap(Connection.class, result, "");
      case "prepareStatement" -> wrap(PreparedStatement.class, result, (String) arguments[0]);
      default -> result;
    };
  }
}
