/** Duewheel on PostgreSQL, beside db-scheduler, Quartz and JobRunr. */
@NullMarked
package dev.duewheel.benchmarks.cluster;

import org.jspecify.annotations.NullMarked;
