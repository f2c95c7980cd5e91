package dev.duewheel.internal.engine;

import dev.duewheel.internal.rules.Kind;

/** A deadline or a schedule. */
record Subject(Kind kind, String key) {}
