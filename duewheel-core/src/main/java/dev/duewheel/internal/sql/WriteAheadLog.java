package dev.duewheel.internal.sql;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Bounds SQLite's log. SQLite starts the log afresh only at a moment when nobody reads from it, and
 * never waits for one, so under reads that always overlap it would fill the disk.
 *
 * <p>Only the holder of the writing connection may use it.
 */
final class WriteAheadLog {
  private static final Logger LOG = LoggerFactory.getLogger(WriteAheadLog.class);
  private static final int PAGE_BYTES = 4_096;

  private final File file;
  private final long limitBytes;
  private long trimAboveBytes;

  WriteAheadLog(Path database, long limitBytes) {
    this.file = new File(database + "-wal");
    this.limitBytes = limitBytes;
    this.trimAboveBytes = limitBytes;
  }

  /** Returns the writing connection's settings: SQLite tries by itself at half the limit. */
  List<String> pragmas() {
    return List.of(
        "journal_mode = WAL",
        "wal_autocheckpoint = " + limitBytes / 2 / PAGE_BYTES,
        "journal_size_limit = " + limitBytes);
  }

  /** Empties a log that is over the limit, if the reads under way end within the busy timeout. */
  void trim(Session writer) {
    long bytes = file.length();
    if (bytes > trimAboveBytes) {
      try {
        writer.query("PRAGMA wal_checkpoint(TRUNCATE)", row -> true);
      } catch (SqlFailure e) {
        // What was committed is safe in the log.
        LOG.warn("Could not empty {}: {}", file, e.getMessage());
      }
      // A backup can read for minutes, and must not make every commit wait.
      trimAboveBytes = file.length() + limitBytes;
    } else if (bytes <= limitBytes) {
      trimAboveBytes = limitBytes;
    }
  }
}
