/**
 * Duewheel's Java API. Start at {@link dev.duewheel.Duewheel#builder()}.
 *
 * <p>The interfaces that Duewheel hands out gain methods over time, so implement only {@link
 * dev.duewheel.Target}, {@link dev.duewheel.EventHandler} and {@link dev.duewheel.EngineListener}.
 * Packages under {@code internal} may change in any release.
 */
@NullMarked
package dev.duewheel;

import org.jspecify.annotations.NullMarked;
