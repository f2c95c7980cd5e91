package dev.duewheel.internal.rules;

import org.jspecify.annotations.Nullable;

/**
 * How one generation of a deadline began.
 *
 * @param fingerprint of the request, to tell a repeat from a conflict
 */
public record Origin(
    String key,
    long generation,
    long startedAtMillis,
    @Nullable CalendarRef calendar,
    long fingerprint) {}
