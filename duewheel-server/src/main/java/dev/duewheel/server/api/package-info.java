/** The routes: each file turns one part of the HTTP contract into calls on the engine. */
@NullMarked
package dev.duewheel.server.api;

import org.jspecify.annotations.NullMarked;
