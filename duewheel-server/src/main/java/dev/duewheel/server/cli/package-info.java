/** The command line: one class for each command. */
@NullMarked
package dev.duewheel.server.cli;

import org.jspecify.annotations.NullMarked;
