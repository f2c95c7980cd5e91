/** The engine's tables, one class each, and the stored form of their rows. */
@NullMarked
package dev.duewheel.internal.store;

import org.jspecify.annotations.NullMarked;
