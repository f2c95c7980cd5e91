/** What the server needs of its process: signals, the log, and small files. */
@NullMarked
package dev.duewheel.server.host;

import org.jspecify.annotations.NullMarked;
