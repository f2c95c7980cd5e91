package dev.duewheel.formats;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Adds a folder for the current format. It runs only when it is named: see compatibility.md. */
class FormatWriter {
  @Test
  void write(@TempDir Path scratch) throws Exception {
    Format format = new Format(Format.all().size() + 1);
    Files.createDirectories(format.folder());
    Files.write(format.checksums(), Format.currentChecksums());
    for (Fixture fixture : Fixture.values()) {
      String url = fixture.empty(scratch);
      Sample.write(url, () -> fixture.save(url, format));
      List<String> transcript = Transcript.of(fixture.load(format, scratch));
      if (!Files.exists(format.transcript())) {
        Files.write(format.transcript(), transcript);
      }
      format.assertTranscript(fixture, transcript);
    }
  }
}
