/** Judges a history. It knows the rules from the manual, and uses none of the engine's code. */
@NullMarked
package dev.duewheel.trials.check;

import org.jspecify.annotations.NullMarked;
