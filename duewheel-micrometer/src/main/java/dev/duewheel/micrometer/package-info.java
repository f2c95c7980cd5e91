/** An engine's metrics, in any Micrometer registry. */
@NullMarked
package dev.duewheel.micrometer;

import org.jspecify.annotations.NullMarked;
