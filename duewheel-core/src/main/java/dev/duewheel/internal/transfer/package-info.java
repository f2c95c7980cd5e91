/** Moves rows into and out of a store that this process runs no engine on. It pushes nothing. */
@NullMarked
package dev.duewheel.internal.transfer;

import org.jspecify.annotations.NullMarked;
