/** The commands that talk to a running server. */
@NullMarked
package dev.duewheel.server.client;

import org.jspecify.annotations.NullMarked;
