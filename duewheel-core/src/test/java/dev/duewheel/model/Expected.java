package dev.duewheel.model;

import dev.duewheel.EventType;

/** An event that the model says must be pushed, in the words of {@link Facts}. */
public record Expected(EventType type, long at, String facts) {}
