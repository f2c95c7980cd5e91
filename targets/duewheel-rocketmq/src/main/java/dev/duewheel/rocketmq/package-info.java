/** Pushes events to a RocketMQ topic. */
@NullMarked
package dev.duewheel.rocketmq;

import org.jspecify.annotations.NullMarked;
