package dev.duewheel.benchmarks.timer;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Readings of this JVM. */
final class Gauges {
  private static final Path OWN_THREADS = Path.of("/proc/self/task");

  private Gauges() {}

  /** Returns the CPU time of all threads, the collector's too, but on Linux not the compiler's. */
  static long processCpuNanos() throws IOException {
    if (!Files.exists(OWN_THREADS.resolveSibling("schedstat"))) {
      // Portable, but counts in steps of 10 ms.
      return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
    }
    long sum = 0;
    try (var threads = Files.newDirectoryStream(OWN_THREADS)) {
      for (Path thread : threads) {
        if (!Files.readString(thread.resolve("comm")).contains("Compiler")) {
          sum += Long.parseLong(Files.readString(thread.resolve("schedstat")).split(" ", 2)[0]);
        }
      }
    }
    return sum;
  }

  /** Returns the CPU time of all Java threads but the caller. */
  static long otherThreadsCpuNanos() {
    var threads = ManagementFactory.getThreadMXBean();
    return Arrays.stream(threads.getAllThreadIds())
        .filter(id -> id != Thread.currentThread().getId())
        .map(id -> Math.max(0, threads.getThreadCpuTime(id)))
        .sum();
  }

  /** Returns the heap in use after a full collection. */
  static long liveBytes() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
