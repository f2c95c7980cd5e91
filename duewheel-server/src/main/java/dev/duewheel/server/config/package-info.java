/** The server's settings, from options, variables and the config file. */
@NullMarked
package dev.duewheel.server.config;

import org.jspecify.annotations.NullMarked;
