package dev.duewheel.internal.engine;

/**
 * A reason to look at a row.
 *
 * @param misses how often the row was not to be had
 */
record Wake(Subject subject, int misses) {}
