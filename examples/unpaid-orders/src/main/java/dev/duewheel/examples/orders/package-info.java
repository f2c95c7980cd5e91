/** Orders that are cancelled unless they are paid in time, in plain Java. */
@NullMarked
package dev.duewheel.examples.orders;

import org.jspecify.annotations.NullMarked;
