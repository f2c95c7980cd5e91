package dev.duewheel.spring;

import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/**
 * Turns objects into payloads and back. Unless the application has a bean of this type, the starter
 * gives one on the application's Jackson.
 *
 * <pre>{@code
 * wheel.create(NewDeadline.of(id).timeout(ofMinutes(30)).payload(payloads.toJson(order)));
 * }</pre>
 */
public interface PayloadMapper {
  /** Writes a value as JSON text. */
  String toJson(Object value);

  /** Reads JSON text as a value of a type, which may be generic. */
  @Nullable Object fromJson(String json, Type type);

  /** Reads JSON text as a value of a class. */
  default <T> @Nullable T fromJson(String json, Class<T> type) {
    @SuppressWarnings("unchecked") // Class.cast would refuse the box of a primitive type.
    T value = (T) fromJson(json, (Type) type);
    return value;
  }
}
