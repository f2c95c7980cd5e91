/** The server through HTTP, with the load and the webhook receiver on the same machine. */
@NullMarked
package dev.duewheel.benchmarks.http;

import org.jspecify.annotations.NullMarked;
