package dev.duewheel.server.host;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.slf4j.LoggerFactory;

/** Turns SIGTERM and SIGINT into a request to stop, so that a clean stop can exit with 0. */
public final class StopSignals {
  private StopSignals() {}

  /**
   * Returns a latch that either signal opens. The JDK's only way to catch one is in its {@code
   * jdk.unsupported} module, which the compiler warns of, and so is reached by reflection.
   */
  public static CountDownLatch listen() {
    var stop = new CountDownLatch(1);
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      MethodHandle open =
          MethodHandles.publicLookup()
              .findVirtual(CountDownLatch.class, "countDown", MethodType.methodType(void.class))
              .bindTo(stop);
      Object onSignal =
          MethodHandleProxies.asInterfaceInstance(
              handler, MethodHandles.dropArguments(open, 0, signal));
      for (String name : List.of("TERM", "INT")) {
        signal
            .getMethod("handle", signal, handler)
            .invoke(null, signal.getConstructor(String.class).newInstance(name), onSignal);
      }
    } catch (ReflectiveOperationException e) {
      LoggerFactory.getLogger(StopSignals.class)
          .warn("This JVM passes on no signals, so a stop is abrupt; nothing stored is lost", e);
    }
    return stop;
  }
}
