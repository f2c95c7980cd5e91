/** Pushes events to a Kafka topic. */
@NullMarked
package dev.duewheel.kafka;

import org.jspecify.annotations.NullMarked;
