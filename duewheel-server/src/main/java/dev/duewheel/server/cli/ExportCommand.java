package dev.duewheel.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.duewheel.InvalidInputException;
import dev.duewheel.internal.format.Instants;
import dev.duewheel.internal.sql.Store;
import dev.duewheel.internal.transfer.Export;
import dev.duewheel.server.host.SmallFiles;
import dev.duewheel.server.transfer.Place;
import dev.duewheel.server.transfer.ProgressBar;
import dev.duewheel.server.transfer.Summary;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@CommandLine.Command(
    name = "export",
    description = {
      "Writes the whole store as JSON Lines, which import reads into any other store.",
      "A SQLite store's server must be stopped first."
    })
final class ExportCommand implements Callable<Integer> {
  private static final Path STDOUT = Path.of("-");

  @Spec private @Nullable CommandSpec spec;

  @Parameters(
      paramLabel = "FILE",
      arity = "0..1",
      description = "The export, which must not exist yet (default: stdout).")
  private Path file = STDOUT;

  @Mixin private StoreOptions options = new StoreOptions();
  @Mixin private ProgressOption progress = new ProgressOption();

  @Override
  public Integer call() throws IOException {
    CommandLine command = requireNonNull(spec).commandLine();
    if (!file.equals(STDOUT) && Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw new InvalidInputException("export", file + " exists already; name a new file");
    }
    Place place = options.place();
    Export.Result result;
    try (Store store = place.openIfThere();
        ProgressBar bar = progress.bar(command.getErr())) {
      if (store == null) {
        throw new InvalidInputException("db", "there is no store at " + place.address());
      }
      result = file.equals(STDOUT) ? toStdout(store, command.getOut()) : toFile(store, bar);
    }
    (file.equals(STDOUT) ? command.getErr() : command.getOut())
        .println("exported " + Summary.contents(result.tally()));
    if (result.liveNodes() > 0) {
      command
          .getErr()
          .println(
              "note: an engine is running on this store; the export lacks all that it did after "
                  + Instants.format(result.atMillis()));
    }
    return 0;
  }

  /** Standard output keeps its failures to itself, until it is asked. */
  private static Export.Result toStdout(Store store, PrintWriter out) throws IOException {
    Export.Result result = Export.write(store, out, done -> {});
    if (out.checkError() || System.out.checkError()) {
      throw new IOException("cannot write to standard output; the export is not whole");
    }
    return result;
  }

  /** The file gets its name only when it is whole and on disk. Only its owner can read it. */
  private Export.Result toFile(Store store, ProgressBar bar) throws IOException {
    Path folder = requireNonNull(file.toAbsolutePath().getParent());
    Path partial;
    try {
      partial = Files.createTempFile(folder, "duewheel-export-", ".partial");
    } catch (IOException e) {
      throw new IOException("cannot write in " + folder + ": " + SmallFiles.reason(e), e);
    }
    partial.toFile().deleteOnExit();
    try (FileOutputStream out = new FileOutputStream(partial.toFile())) {
      Writer text = new OutputStreamWriter(new BufferedOutputStream(out, 1 << 16), UTF_8);
      Export.Result result = Export.write(store, text, bar.begin("exporting", Export.size(store)));
      out.getFD().sync();
      out.close();
      Files.move(partial, file);
      return result;
    } finally {
      Files.deleteIfExists(partial);
    }
  }
}
