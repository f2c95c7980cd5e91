/** Tables and plots that every benchmark writes its results with. */
@NullMarked
package dev.duewheel.benchmarks.report;

import org.jspecify.annotations.NullMarked;
