package dev.duewheel.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;

/**
 * Runs many commands in one JVM, to save its start. Each line of input holds one command's
 * arguments between tabs, and gets a line with the exit status and the output.
 */
public final class CommandLoop {
  public static final String EXIT = "exit ";

  private CommandLoop() {}

  public static void main(String[] unused) {
    new BufferedReader(new InputStreamReader(System.in, UTF_8))
        .lines()
        .map(line -> Shell.run((Object[]) line.split("\t", -1)))
        .map(run -> EXIT + run.exit() + " " + (run.out() + run.err()).replaceAll("\\R", " "))
        .forEach(System.out::println);
  }
}
