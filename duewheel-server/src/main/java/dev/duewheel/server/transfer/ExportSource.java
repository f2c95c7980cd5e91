package dev.duewheel.server.transfer;

import dev.duewheel.internal.transfer.Restore;
import dev.duewheel.internal.transfer.Run;
import java.io.IOException;

/** A file that {@code duewheel export} wrote. */
record ExportSource(TextFile file) implements Source {
  @Override
  public void walk(Run run, ProgressBar bar, String label) throws IOException {
    try (TextReader lines = file.read(bar.begin(label, file.size()))) {
      Restore.run(run, lines);
    }
  }

  @Override
  public void close() {}
}
