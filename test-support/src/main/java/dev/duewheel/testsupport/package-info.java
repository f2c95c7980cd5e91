/** Throwaway servers, child processes and network faults, for tests and benchmarks. */
@NullMarked
package dev.duewheel.testsupport;

import org.jspecify.annotations.NullMarked;
