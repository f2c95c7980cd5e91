package dev.duewheel.internal.rules;

import dev.duewheel.Misfire;

/** What a request settles about a schedule. */
public record ScheduleTerms(
    String key,
    String topic,
    String payload,
    Recurrence recurrence,
    Misfire misfire,
    long misfireAfterMillis) {}
