/** For the tests of programs that use Duewheel. */
@NullMarked
package dev.duewheel.testing;

import org.jspecify.annotations.NullMarked;
