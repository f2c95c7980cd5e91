/** An idle-connection timeout on the timer alone. */
@NullMarked
package dev.duewheel.examples.idle;

import org.jspecify.annotations.NullMarked;
