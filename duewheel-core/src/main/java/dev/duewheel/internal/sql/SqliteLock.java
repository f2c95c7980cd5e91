package dev.duewheel.internal.sql;

import dev.duewheel.StoreException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps a second engine off a SQLite file. The operating system frees the lock when the process
 * ends, however it ends. It is taken on a file of its own, which SQLite never opens.
 */
final class SqliteLock implements AutoCloseable {
  /** Closing any channel on a file drops the process's POSIX locks on it, so never open two. */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path lockFile;
  private final FileChannel channel;

  private SqliteLock(Path lockFile, FileChannel channel) {
    this.lockFile = lockFile;
    this.channel = channel;
  }

  /** Takes the lock of a database, whose path has no links left in it. */
  static SqliteLock take(Path database) throws IOException {
    Path lockFile = database.resolveSibling(database.getFileName() + ".lock");
    if (!HELD.add(lockFile)) {
      throw inUse(database);
    }
    FileChannel channel = null;
    try {
      channel = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (channel.tryLock() == null) {
        throw inUse(database);
      }
      return new SqliteLock(lockFile, channel);
    } catch (IOException | RuntimeException e) {
      if (channel != null) {
        channel.close();
      }
      HELD.remove(lockFile);
      throw e;
    }
  }

  @Override
  public void close() throws IOException {
    try {
      channel.close();
    } finally {
      HELD.remove(lockFile);
    }
  }

  private static StoreException inUse(Path database) {
    return new StoreException(
        database
            + " is already in use by another Duewheel engine. A SQLite file serves one at a time:"
            + " stop the other, choose another file, or share PostgreSQL or MySQL.",
        null);
  }
}
