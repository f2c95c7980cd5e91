package dev.duewheel.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.stream.Stream;

/** One run of the command line in this JVM. */
record Run(int status, String out, String err) {
  static Run of(Object... arguments) {
    return in(Map.of(), arguments);
  }

  static Run in(Map<String, String> environment, Object... arguments) {
    var out = new StringWriter();
    var err = new StringWriter();
    int status =
        Main.commandLine(environment)
            .setOut(new PrintWriter(out, true))
            .setErr(new PrintWriter(err, true))
            .execute(Stream.of(arguments).map(Object::toString).toArray(String[]::new));
    return new Run(status, out.toString(), err.toString());
  }

  Run succeeds() {
    assertThat(status).as(err).isZero();
    return this;
  }

  Run fails(int expected, String... words) {
    assertThat(err).startsWith("duewheel: ").hasLineCount(1).contains(words);
    assertThat(status).isEqualTo(expected);
    return this;
  }
}
