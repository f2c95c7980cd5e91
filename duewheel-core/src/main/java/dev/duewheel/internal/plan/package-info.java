/** Computes when a schedule fires. */
@NullMarked
package dev.duewheel.internal.plan;

import org.jspecify.annotations.NullMarked;
