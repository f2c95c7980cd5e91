/** The timer beside Netty's, the JDK's, Kafka's and Agrona's. */
@NullMarked
package dev.duewheel.benchmarks.timer;

import org.jspecify.annotations.NullMarked;
