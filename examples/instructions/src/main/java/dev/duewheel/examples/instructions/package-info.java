/** Instructions with subtasks, on Spring Boot, MyBatis-Plus and MySQL. */
@NullMarked
package dev.duewheel.examples.instructions;

import org.jspecify.annotations.NullMarked;
