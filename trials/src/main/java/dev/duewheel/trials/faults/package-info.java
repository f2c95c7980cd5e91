/** The fault run: clients, faults, and the course of one run. */
@NullMarked
package dev.duewheel.trials.faults;

import org.jspecify.annotations.NullMarked;
