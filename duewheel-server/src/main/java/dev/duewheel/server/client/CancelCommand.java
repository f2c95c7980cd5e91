package dev.duewheel.server.client;

import picocli.CommandLine;

/** {@code duewheel cancel}. */
@CommandLine.Command(name = "cancel", description = "Withdraws a deadline.")
public final class CancelCommand extends ChangeCommand {
  @Override
  String route() {
    return "/cancel";
  }
}
