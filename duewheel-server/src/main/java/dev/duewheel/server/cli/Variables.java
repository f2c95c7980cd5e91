package dev.duewheel.server.cli;

import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Fills an option that was not given from its {@code DUEWHEEL_*} variable, unless that is empty.
 */
record Variables(Map<String, String> environment) implements CommandLine.IDefaultValueProvider {
  /** Returns the environment that a command runs in. */
  static Map<String, String> of(CommandSpec command) {
    return ((Variables) command.root().defaultValueProvider()).environment();
  }

  @Override
  public @Nullable String defaultValue(ArgSpec argument) {
    if (!(argument instanceof OptionSpec option) || option.usageHelp() || option.versionHelp()) {
      return null;
    }
    String name = option.longestName().replaceFirst("^-+", "").replace('-', '_');
    String value = environment.get("DUEWHEEL_" + name.toUpperCase(Locale.ROOT));
    // Kubernetes sets DUEWHEEL_PORT=tcp://ADDRESS:PORT in every pod beside a service of our name.
    boolean serviceLink = name.equals("port") && value != null && value.startsWith("tcp://");
    return value == null || value.isEmpty() || serviceLink ? null : value;
  }
}
