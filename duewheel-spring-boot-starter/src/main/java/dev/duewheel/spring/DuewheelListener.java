package dev.duewheel.spring;

import dev.duewheel.EventType;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Calls a bean's method with events, from when the application is ready until it shuts down.
 *
 * <p>An event comes at least once, in order for each key, to one of the application's nodes. If the
 * method throws, the event comes again, so make it safe to repeat. Events of different keys come on
 * several threads at once.
 *
 * <p>A parameter that is an {@link dev.duewheel.Event}, a {@link dev.duewheel.Deadline} or a {@link
 * dev.duewheel.Schedule} gets that. One parameter of any other type gets the payload, through the
 * {@link PayloadMapper}; make it an {@link java.util.Optional} if there may be none. The method
 * returns {@code void}, or a {@link java.util.concurrent.CompletionStage} that settles the event.
 *
 * <p>Text attributes may hold <code>${...}</code> placeholders. Durations have a unit: {@code 90s}.
 */
@Documented
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Retention(RetentionPolicy.RUNTIME)
public @interface DuewheelListener {
  /** The types of event to take. */
  EventType[] types();

  /** The topics to take; by default, all. */
  String[] topics() default {};

  /**
   * The stored name under which its events wait; by default, {@code beanName.methodName}. Before
   * you rename the bean or the method, set this to the old name.
   */
  String name() default "";

  /** How long one call may take before it is interrupted and tried again; by default, 30 s. */
  String timeout() default "";

  /** How long after its first failure an event is parked; by default, a day. */
  String retryFor() default "";

  /** How many calls may be under way at once; by default, as {@link dev.duewheel.Route} says. */
  String maxInFlight() default "";
}
