package dev.duewheel.spring;

import dev.duewheel.Deadline;
import dev.duewheel.Event;
import dev.duewheel.EventType;
import dev.duewheel.InvalidInputException;
import dev.duewheel.Schedule;
import dev.duewheel.Target;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.springframework.aop.support.AopUtils;
import org.springframework.core.GenericTypeResolver;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.scheduling.annotation.Async;
import org.springframework.util.ReflectionUtils;

/** Pushes events to a bean's method, through the bean's proxy, so that its advice applies. */
final class MethodTarget implements Target {
  private final Object bean;
  private final Method invocable;
  private final List<Function<Event, Object>> arguments = new ArrayList<>();

  /** Checks the signature against the events that will come; {@code payloads} if they have any. */
  MethodTarget(
      Object bean, Method method, List<EventType> types, Optional<PayloadMapper> payloads) {
    Class<?> beanClass = AopUtils.getTargetClass(bean);
    requireToEndWithItsWork(method, beanClass);
    if (AopUtils.isCglibProxy(bean) && Modifier.isFinal(method.getModifiers())) {
      throw new InvalidInputException("method", "it is final, so the bean's proxy cannot call it");
    }
    this.bean = bean;
    this.invocable = AopUtils.selectInvocableMethod(method, bean.getClass());
    ReflectionUtils.makeAccessible(invocable);

    Optional<PayloadMapper> unused = payloads;
    for (Type declared : method.getGenericParameterTypes()) {
      Type type = GenericTypeResolver.resolveType(declared, beanClass);
      if (type == Event.class) {
        arguments.add(event -> event);
      } else if (type == Deadline.class && !types.contains(EventType.SCHEDULE_FIRED)) {
        arguments.add(event -> event.deadline().orElseThrow());
      } else if (type == Schedule.class && types.equals(List.of(EventType.SCHEDULE_FIRED))) {
        arguments.add(event -> event.schedule().orElseThrow());
      } else if (type == Deadline.class || type == Schedule.class) {
        throw new InvalidInputException(
            "parameters",
            "not all of " + types + " have a " + type.getTypeName() + "; take the Event");
      } else if (unused.isPresent()) {
        arguments.add(payloadAs(type, unused.get()));
        unused = Optional.empty();
      } else {
        throw new InvalidInputException(
            "parameters",
            "there is no payload left for " + type.getTypeName() + "; take the Event");
      }
    }
  }

  @Override
  public CompletionStage<?> push(Event event) throws IllegalAccessException {
    Object[] values = arguments.stream().map(argument -> argument.apply(event)).toArray();
    try {
      return invocable.invoke(bean, values) instanceof CompletionStage<?> stage
          ? stage
          : CompletableFuture.completedFuture(null);
    } catch (InvocationTargetException e) {
      return CompletableFuture.failedFuture(e.getTargetException());
    }
  }

  /** An event that was settled before its work had ended would be lost in a crash. */
  private static void requireToEndWithItsWork(Method method, Class<?> beanClass) {
    if (CompletionStage.class.isAssignableFrom(method.getReturnType())) {
      return;
    }
    if (method.getReturnType() != void.class) {
      throw new InvalidInputException("method", "it must return void or a CompletionStage");
    }
    if (AnnotatedElementUtils.hasAnnotation(method, Async.class)
        || AnnotatedElementUtils.hasAnnotation(beanClass, Async.class)) {
      throw new InvalidInputException(
          "method", "with @Async it must return a CompletableFuture, or a failure goes unseen");
    }
  }

  private static Function<Event, Object> payloadAs(Type type, PayloadMapper payloads) {
    ResolvableType resolvable = ResolvableType.forType(type);
    boolean optional = resolvable.toClass() == Optional.class;
    Type valueType = optional ? resolvable.getGeneric().getType() : type;
    return event -> {
      Object value =
          event.payload().strip().equals("null")
              ? null
              : payloads.fromJson(event.payload(), valueType);
      if (optional) {
        return Optional.ofNullable(value);
      }
      if (value == null) {
        throw new InvalidInputException(
            "payload",
            "there is none for the parameter of type %s; make it an Optional. The key is in the Event"
                .formatted(type.getTypeName()));
      }
      return value;
    };
  }
}
