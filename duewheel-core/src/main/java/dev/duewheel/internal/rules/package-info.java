/**
 * What deadlines and schedules do, as pure functions: (state, command, time) gives (state, events).
 * No clock, thread or SQL is inside. Times are epoch milliseconds.
 */
@NullMarked
package dev.duewheel.internal.rules;

import org.jspecify.annotations.NullMarked;
