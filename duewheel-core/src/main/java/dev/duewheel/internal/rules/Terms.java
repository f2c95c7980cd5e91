package dev.duewheel.internal.rules;

import dev.duewheel.ExtendMode;
import java.util.List;

/**
 * What a request settles for the whole life of a deadline.
 *
 * @param reminders offsets in milliseconds, longest first: the order in which they fire
 * @param escalations offsets in milliseconds, shortest first: the order in which they fire
 */
public record Terms(
    String topic,
    String payload,
    ExtendMode extend,
    long maxTimeoutMillis,
    boolean completeWhenDone,
    List<Long> reminders,
    List<Long> escalations) {}
