/** HTTP on Jetty: routing, bodies, replies, problems and access. It knows no single route. */
@NullMarked
package dev.duewheel.server.http;

import org.jspecify.annotations.NullMarked;
