/** The soak: a steady load, gauges of the server, and the rule that they must level off. */
@NullMarked
package dev.duewheel.trials.soak;

import org.jspecify.annotations.NullMarked;
