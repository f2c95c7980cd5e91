package dev.duewheel.trials.faults;

import dev.duewheel.testsupport.Programs;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/**
 * The folder for a store's data, which can be made full. If this user may mount, it is a tmpfs of
 * its own. If not, the store's processes get a file-size limit. The machine's disk is never filled.
 */
final class Disk implements AutoCloseable {
  private static final String ROOMY = "size=4g";
  private static final long HEADROOM_BYTES = 32 << 20;
  private static final int PAGE_BYTES = 4_096;

  final Path folder;
  private final Path filler;
  private final boolean isMounted;
  private boolean closed;

  Disk(Path folder) throws IOException {
    this.folder = Files.createDirectory(folder);
    filler = folder.resolve("filler");
    isMounted = succeeds("mount", "-t", "tmpfs", "-o", ROOMY, "duewheel-trial", folder.toString());
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
  }

  String method() {
    return isMounted ? "a full tmpfs" : "a file-size limit, as this user may not mount a tmpfs";
  }

  /** Leaves these processes no room, and tells whether that could be done. */
  boolean fill(List<Long> writers) {
    if (!isMounted) {
      return limit(writers, "1:");
    }
    try {
      FileStore space = Files.getFileStore(folder);
      resize("size=" + (space.getTotalSpace() - space.getUsableSpace() + HEADROOM_BYTES));
      topUp();
      return space.getUsableSpace() < HEADROOM_BYTES;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Takes the room that the store has freed since. */
  void topUp() {
    if (isMounted) {
      try (OutputStream out =
          Files.newOutputStream(filler, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
        byte[] page = new byte[PAGE_BYTES];
        for (long written = 0; written < 8 * HEADROOM_BYTES; written += PAGE_BYTES) {
          out.write(page);
        }
      } catch (IOException full) {
        // That was the aim. Whether the store noticed is checked by writing to it.
      }
    }
  }

  void free(List<Long> writers) {
    if (isMounted) {
      resize(ROOMY);
      try {
        Files.deleteIfExists(filler);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    } else {
      limit(writers, "unlimited:");
    }
  }

  @Override
  public synchronized void close() {
    if (isMounted && !closed) {
      closed = true;
      Programs.run(List.of("umount", "--lazy", folder.toString()));
    }
  }

  private void resize(String size) {
    Programs.run(List.of("mount", "-o", "remount," + size, folder.toString()));
  }

  /** Tells whether each process now has the limit, or has ended. */
  private static boolean limit(List<Long> writers, String bytes) {
    boolean all = true;
    for (long pid : writers) {
      all &=
          succeeds("prlimit", "--pid=" + pid, "--fsize=" + bytes)
              || ProcessHandle.of(pid).isEmpty();
    }
    return all;
  }

  private static boolean succeeds(String... command) {
    try {
      Programs.run(List.of(command));
      return true;
    } catch (IllegalStateException | UncheckedIOException refusedOrMissing) {
      return false;
    }
  }
}
