/** The tests that every broker's target must pass. */
@NullMarked
package dev.duewheel.brokersuite;

import org.jspecify.annotations.NullMarked;
