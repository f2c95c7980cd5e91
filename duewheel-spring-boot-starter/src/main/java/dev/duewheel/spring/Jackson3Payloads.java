package dev.duewheel.spring;

import dev.duewheel.InvalidInputException;
import java.lang.reflect.Type;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** Payloads through Jackson 3, which Spring Boot 4 sets up. */
record Jackson3Payloads(JsonMapper mapper) implements PayloadMapper {
  static Optional<PayloadMapper> ofApplication(BeanFactory beans) {
    return Optional.ofNullable(beans.getBeanProvider(JsonMapper.class).getIfUnique())
        .map(Jackson3Payloads::new);
  }

  static PayloadMapper standalone() {
    return new Jackson3Payloads(JsonMapper.shared());
  }

  @Override
  public String toJson(Object value) {
    try {
      return mapper.writeValueAsString(value);
    } catch (JacksonException e) {
      throw new InvalidInputException("payload", String.valueOf(e.getMessage()));
    }
  }

  @Override
  public @Nullable Object fromJson(String json, Type type) {
    try {
      return mapper.readValue(json, mapper.constructType(type));
    } catch (JacksonException e) {
      throw new InvalidInputException("payload", String.valueOf(e.getMessage()));
    }
  }
}
