package dev.duewheel.rabbitmq;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.duewheel.InvalidInputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RabbitMqSettingsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "localhost:5672",
        "http://ann:hush@localhost",
        "amqp://ann:hush hush@localhost",
        "amqp://ann:hush@hush@localhost",
        "amqp://ann:hush:hush@localhost",
        "amqp://ann:hush@my_broker",
        "amqp://ann:hush@localhost:70000",
        "amqp://ann:hush@localhost/a/b"
      })
  void aBadUrlIsRefusedWithoutBeingShown(String url) {
    assertThatThrownBy(() -> RabbitMqTarget.builder(url, "a"))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageStartingWith("url: is malformed")
        .hasMessageNotContaining("hush")
        .hasNoCause();
  }

  @Test
  void aNameIsLimitedInBytes() {
    assertThatThrownBy(() -> RabbitMqTarget.builder("amqp://localhost", "订".repeat(86)))
        .hasMessageContainingAll("exchange: ", "longer than 255 bytes");
  }

  @Test
  void theEmptyExchangeNeedsARoutingKey() {
    assertThatThrownBy(() -> RabbitMqTarget.builder("amqp://localhost", "").build())
        .hasMessageStartingWith("routingKey: is missing");
  }
}
