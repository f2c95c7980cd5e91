package dev.duewheel.kafka;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.duewheel.InvalidInputException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KafkaSettingsTest {
  @ParameterizedTest
  @CsvSource({
    "'', a, servers: is not a list",
    "localhost, a, servers: is not a list",
    "localhost:1;localhost:2, a, servers: is not a list",
    "localhost:1, a b, 'topic: \"a b\" is no Kafka topic'",
    "localhost:1, .., 'topic: \"..\" is no Kafka topic'"
  })
  void aBadAddressOrTopicIsRefused(String servers, String topic, String message) {
    assertThatThrownBy(() -> KafkaTarget.builder(servers, topic))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageStartingWith(message);
  }

  @ParameterizedTest
  @CsvSource({
    "acks, 1, acks belongs to the target",
    "partitioner.ignore.keys, true, partitioner.ignore.keys belongs to the target",
    "partitioner.class, org.apache.kafka.clients.producer.RoundRobinPartitioner, order each event",
    "linger.ms, soon, Invalid value soon for configuration linger.ms",
    "sasl.jaas.config, 'Module required password=a hush;', sasl.jaas.config is malformed"
  })
  void aBadPropertyIsRefused(String name, String value, String message) {
    assertThatThrownBy(
            () ->
                KafkaTarget.builder("localhost:1", "a")
                    .property("security.protocol", "SASL_PLAINTEXT")
                    .property(name, value)
                    .build())
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("hush")
        .hasNoCause();
  }
}
