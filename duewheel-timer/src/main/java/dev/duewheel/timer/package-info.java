/** A hierarchical, tickless timing wheel for event loops, and a thread-safe timer on it. */
@NullMarked
package dev.duewheel.timer;

import org.jspecify.annotations.NullMarked;
