/** How fast expiries reach a webhook. */
@NullMarked
package dev.duewheel.benchmarks.webhook;

import org.jspecify.annotations.NullMarked;
