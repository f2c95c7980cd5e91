package dev.duewheel.server.transfer;

import dev.duewheel.InvalidInputException;
import dev.duewheel.internal.sql.Store;
import dev.duewheel.internal.transfer.Problems;
import dev.duewheel.internal.transfer.Restore;
import dev.duewheel.internal.transfer.Run;
import dev.duewheel.internal.transfer.Tally;
import java.io.IOException;
import java.io.PrintWriter;

/** Checks the whole of the files against the store, and writes only if nothing is wrong. */
public final class Import {
  private final ImportOptions options;
  private final OfflineStore offline;
  private final ProgressBar bar;
  private final Report report = new Report();
  private boolean writing;

  private Import(ImportOptions options, OfflineStore offline, ProgressBar bar) {
    this.options = options;
    this.offline = offline;
    this.bar = bar;
  }

  /** Returns false if the files have faults, which it has printed. */
  public static boolean run(
      ImportOptions options,
      OfflineStore offline,
      ProgressBar bar,
      PrintWriter out,
      PrintWriter err)
      throws IOException {
    Import work = new Import(options, offline, bar);
    Tally tally;
    try (bar) {
      tally = work.checkAndWrite();
    } catch (IOException | RuntimeException e) {
      work.report.print(err);
      if (work.writing) {
        err.println("note: the import stopped part of the way; run it again to go on");
      }
      throw e;
    }
    work.report.print(err);
    long faults = work.report.faultCount();
    if (faults > 0 && !work.writing) {
      err.println("duewheel: " + Summary.count(faults, "fault") + "; nothing was imported");
      return false;
    }
    out.println((options.dryRun() ? "would import " : "imported ") + Summary.contents(tally));
    Summary.untouched(tally).ifPresent(out::println);
    if (faults > 0) {
      err.println("duewheel: the rows above were left out; they changed after they were checked");
    }
    return faults == 0;
  }

  private Tally checkAndWrite() throws IOException {
    try (Store existing = offline.openIfThere();
        TextFile file = TextFile.open(options.file(), options.encoding());
        Source source = source(file)) {
      Problems problems = report.of(file.name());
      Run check = new Run(existing, false, options.keepExisting(), problems, new Tally());
      source.walk(check, bar, "checking");
      if (options.dryRun() || report.faultCount() > 0) {
        return check.tally();
      }
      try (Store created = existing == null ? offline.create() : null) {
        Store store = existing == null ? created : existing;
        Run write = new Run(store, true, options.keepExisting(), problems, new Tally());
        writing = true;
        source.walk(write, bar, "importing");
        return write.tally();
      }
    }
  }

  private Source source(TextFile file) throws IOException {
    if (!Restore.isHeader(file.firstLine())) {
      return TableSource.read(file, options, report, bar);
    }
    if (options.subtasks() != null) {
      throw new InvalidInputException("subtasks", "an export holds its own; leave the option out");
    }
    return new ExportSource(file);
  }
}
