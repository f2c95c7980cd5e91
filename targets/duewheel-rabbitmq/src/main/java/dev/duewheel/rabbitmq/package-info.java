/** Pushes events to a RabbitMQ exchange. */
@NullMarked
package dev.duewheel.rabbitmq;

import org.jspecify.annotations.NullMarked;
