/** Pushes events to an HTTP endpoint, signed as Standard Webhooks. */
@NullMarked
package dev.duewheel.webhook;

import org.jspecify.annotations.NullMarked;
