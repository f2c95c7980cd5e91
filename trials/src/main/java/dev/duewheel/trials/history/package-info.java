/** What a fault run records, and the file that holds it. */
@NullMarked
package dev.duewheel.trials.history;

import org.jspecify.annotations.NullMarked;
