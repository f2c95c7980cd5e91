package dev.duewheel.internal.sql;

import java.util.List;

/**
 * The rows of one read, cut to a budget of bytes so that large payloads cannot fill the heap.
 *
 * @param rows the first rows, whole and in order
 * @param leftOver the others, of which only the key may be used
 */
public record Loaded(List<Object[]> rows, List<Object[]> leftOver) {}
