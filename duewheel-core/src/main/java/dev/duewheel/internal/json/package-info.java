/** The JSON that users see of deadlines, schedules and events. */
@NullMarked
package dev.duewheel.internal.json;

import org.jspecify.annotations.NullMarked;
