/** Counts working time. */
@NullMarked
package dev.duewheel.internal.calendar;

import org.jspecify.annotations.NullMarked;
