/** Not API: anything here may change in any release. */
@NullMarked
package dev.duewheel.timer.internal;

import org.jspecify.annotations.NullMarked;
