/** The engine on SQLite, through the Java API, with durable commits. */
@NullMarked
package dev.duewheel.benchmarks.engine;

import org.jspecify.annotations.NullMarked;
