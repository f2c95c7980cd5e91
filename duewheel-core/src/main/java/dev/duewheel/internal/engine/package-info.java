/**
 * Runs the rules against the store. Callers queue commands, the wheel says which rows are due, and
 * one writer takes all that waits into one transaction. The row is the truth: losing the wheel
 * loses nothing, and a wrong or repeated wake-up is harmless.
 */
@NullMarked
package dev.duewheel.internal.engine;

import org.jspecify.annotations.NullMarked;
