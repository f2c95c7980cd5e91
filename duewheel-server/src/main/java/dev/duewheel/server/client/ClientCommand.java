package dev.duewheel.server.client;

import static java.util.Objects.requireNonNull;

import dev.duewheel.server.json.JsonObject;
import dev.duewheel.server.json.JsonValue;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What the commands that talk to a server share. */
abstract class ClientCommand implements Callable<Integer> {
  private static final int PAGE = 100;

  /** Rows are held to line their columns up, but no more than this many. */
  private static final int TABLE_ROWS = 10_000;

  @Spec private @Nullable CommandSpec spec;

  @Option(
      names = "--url",
      paramLabel = "URL",
      description = "The server (default: http://127.0.0.1:7420).")
  private String url = "http://127.0.0.1:7420";

  @Option(names = "--token", paramLabel = "TOKEN", description = "The server's token.")
  private @Nullable String token;

  @Option(names = "--json", description = "Print JSON, as the HTTP routes give it.")
  boolean json;

  abstract void run(Api api) throws Failure;

  @Override
  public final Integer call() {
    try {
      run(new Api(url, token));
      return 0;
    } catch (Failure failure) {
      if (json && !failure.json.isEmpty()) {
        out().println(Screen.oneLineJson(failure.json));
      }
      err().println("duewheel: " + Screen.safe(String.valueOf(failure.getMessage())));
      return failure.exitCode;
    }
  }

  final PrintWriter out() {
    return requireNonNull(spec).commandLine().getOut();
  }

  final PrintWriter err() {
    return requireNonNull(spec).commandLine().getErr();
  }

  final void printDeadline(Api.Reply deadline) {
    if (json) {
      out().println(Screen.oneLineJson(deadline.json()));
    } else {
      new Screen(out()).table(Tables.details(deadline.fields()));
    }
  }

  /**
   * Prints up to {@code limit} items of a list, page by page: as a table, or as a JSON array.
   *
   * @param path ends where another query parameter can begin
   * @return the cursor of the items that are left, if any
   */
  final Optional<String> printList(
      Api api,
      String path,
      long limit,
      List<String> heading,
      Function<JsonObject, List<String>> row,
      String beforeJson)
      throws Failure {
    List<List<String>> rows = new ArrayList<>(List.of(heading));
    Optional<String> cursor = Optional.empty();
    long printed = 0;
    for (boolean first = true; first || (cursor.isPresent() && printed < limit); first = false) {
      String after = cursor.map(next -> "&cursor=" + Api.encode(next)).orElse("");
      JsonObject page = api.get(path + "limit=" + Math.min(PAGE, limit - printed) + after).fields();
      out().print(json && first ? beforeJson + "[" : "");
      for (JsonValue item : page.get("items").list(PAGE)) {
        if (json) {
          out().print((printed == 0 ? "" : ",") + Screen.oneLineJson(item.raw()));
        } else {
          rows.add(row.apply(item.object()));
        }
        printed++;
      }
      cursor = page.find("next").map(JsonValue::text);
      if (rows.size() > TABLE_ROWS) {
        new Screen(out()).table(rows);
        rows.clear();
      }
    }
    if (json) {
      out().print("]");
    } else if (!rows.isEmpty()) {
      new Screen(out()).table(rows);
    }
    return cursor;
  }
}
