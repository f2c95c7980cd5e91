package dev.duewheel.internal.transfer;

import dev.duewheel.internal.rules.Change;
import dev.duewheel.internal.rules.Progress;

/** A deadline from a row of a table, with its subtasks. */
public record Arrival(long line, String key, Change.Create create, Progress progress) {}
