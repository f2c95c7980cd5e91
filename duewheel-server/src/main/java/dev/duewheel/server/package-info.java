/** The server: the engine behind HTTP. Nothing here or below is Java API. */
@NullMarked
package dev.duewheel.server;

import org.jspecify.annotations.NullMarked;
