package dev.duewheel.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the command line in this JVM, and keeps what it printed. */
record Shell(int exit, String out, String err) {
  static Shell run(Object... arguments) {
    return runIn(Map.of(), arguments);
  }

  static Shell runIn(Map<String, String> environment, Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exit =
        Main.commandLine(environment)
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(err))
            .execute(Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
    return new Shell(exit, out.toString(), err.toString());
  }

  /** Returns the output of a command that must have succeeded. */
  String ok() {
    assertThat(exit).as(err).isZero();
    return out;
  }

  /** Returns the complaints of a command that must have failed with this code. */
  String failed(int code) {
    assertThat(exit).as(out + err).isEqualTo(code);
    return err;
  }
}
