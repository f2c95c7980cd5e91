package dev.duewheel.server.transfer;

import dev.duewheel.internal.transfer.Run;
import java.io.Closeable;
import java.io.IOException;

/** The files of an import, ready to be walked twice: to check them, and to write them. */
interface Source extends Closeable {
  void walk(Run run, ProgressBar bar, String label) throws IOException;
}
