/** The timer as Netty's {@code Timer}. Only this package needs {@code netty-common}. */
@NullMarked
package dev.duewheel.timer.netty;

import org.jspecify.annotations.NullMarked;
