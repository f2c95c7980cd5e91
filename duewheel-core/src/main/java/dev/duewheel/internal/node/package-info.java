/** This node among others: its clock, its health, its lease and its share of the keys. */
@NullMarked
package dev.duewheel.internal.node;

import org.jspecify.annotations.NullMarked;
