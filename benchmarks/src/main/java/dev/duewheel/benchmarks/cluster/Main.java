package dev.duewheel.benchmarks.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.duewheel.benchmarks.report.Figures;
import dev.duewheel.testsupport.Database;
import dev.duewheel.testsupport.DatabaseServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Runs each contender in a JVM of its own, against one PostgreSQL, and prints the tables. */
public final class Main {
  private static final Map<String, String> SERVER_SETTINGS =
      Map.of(
          "shared_buffers", "4GB",
          "min_wal_size", "4GB",
          "max_wal_size", "16GB",
          "checkpoint_timeout", "15min");

  private static final Path PLOT = Path.of("benchmarks/target/cluster.svg");

  private Main() {}

  /** Takes rows, then contenders: each a list with commas, or "all". */
  public static void main(String[] arguments) throws Exception {
    List<Row> rows = choose(Row.values(), arguments, 0);
    List<Entrant> entrants = choose(Entrant.values(), arguments, 1);
    if (!Options.url().isEmpty()) {
      run(new Postgres(Options.url()), rows, entrants);
      return;
    }
    try (DatabaseServer server = Database.POSTGRESQL.startDurable(SERVER_SETTINGS)) {
      run(new Postgres(server.freshUrl()), rows, entrants);
    }
  }

  private static <T> List<T> choose(T[] all, String[] arguments, int place) {
    if (arguments.length <= place || arguments[place].equals("all")) {
      return List.of(all);
    }
    List<String> wanted = List.of(arguments[place].split(",", -1));
    List<T> chosen = Arrays.stream(all).filter(each -> wanted.contains(each.toString())).toList();
    if (chosen.size() < wanted.size()) {
      System.err.println("usage: bin/benchmark cluster [ROW,...|all] [CONTENDER,...|all]");
      System.err.println("\"" + arguments[place] + "\" is not a choice from " + List.of(all));
      System.exit(2);
    }
    return chosen;
  }

  private static void run(Postgres server, List<Row> rows, List<Entrant> entrants)
      throws Exception {
    String setting =
        server
            .query(
                """
                SELECT format('PostgreSQL %s, fsync %s, synchronous_commit %s',
                  current_setting('server_version'), current_setting('fsync'),
                  current_setting('synchronous_commit'))
                """)
            .get(0);
    Results results = new Results();
    List<Entrant> failed = new ArrayList<>();
    for (Entrant entrant : entrants) {
      if (!fork(server, entrant, rows, results)) {
        failed.add(entrant);
      }
    }
    System.out.println(Figures.machine() + ", " + setting + "\n\n" + results.besidePeers());
    if (rows.contains(Row.SCALE) && entrants.contains(Entrant.DUEWHEEL)) {
      System.out.println(results.atScale());
    }
    results.plot("One node on PostgreSQL, durable commits").write(PLOT);
    System.out.println("The plot is in " + PLOT);
    if (!failed.isEmpty()) {
      throw new IllegalStateException("these did not finish: " + failed);
    }
  }

  /** Tells whether the trial ran to its end. */
  private static boolean fork(Postgres server, Entrant entrant, List<Row> rows, Results results)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-Xms512m", "-Xmx512m", "-XX:+AlwaysPreTouch"));
    command.add("-Dorg.slf4j.simpleLogger.defaultLogLevel=warn");
    System.getProperties().stringPropertyNames().stream()
        .filter(name -> name.startsWith(Options.PREFIX))
        .forEach(name -> command.add("-D" + name + "=" + System.getProperty(name)));
    command.add("-D" + Options.PREFIX + "url=" + server.url());
    if (!Options.jvm().isEmpty()) {
      command.add(Options.jvm());
    }
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(Trial.class.getName(), entrant.name()));
    rows.forEach(row -> command.add(row.name()));
    Process trial =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    Runtime.getRuntime().addShutdownHook(new Thread(trial::destroyForcibly));
    try (BufferedReader lines = trial.inputReader(UTF_8)) {
      for (String line; (line = lines.readLine()) != null; ) {
        System.err.println(entrant + " " + line);
        String[] parts = line.split("\t", -1);
        if (parts.length == 2) {
          results.add(entrant, parts[0], Double.parseDouble(parts[1]));
        }
      }
    }
    return trial.waitFor() == 0;
  }
}
