package dev.duewheel.server.config;

import dev.duewheel.Target;
import dev.duewheel.kafka.KafkaTarget;
import dev.duewheel.rabbitmq.RabbitMqTarget;
import dev.duewheel.rocketmq.RocketMqTarget;
import dev.duewheel.server.host.Secrets;
import java.util.List;

/** The brokers' sections of a route. A client's classes load only when its method runs. */
final class BrokerTargets {
  private BrokerTargets() {}

  static Target kafka(Section settings) {
    settings.only(List.of("servers", "topic", "properties"));
    String servers = settings.get("servers").text();
    String topic = settings.get("topic").text();
    KafkaTarget.Builder target = settings.check(() -> KafkaTarget.builder(servers, topic));
    settings
        .entries("properties")
        .forEach(
            (name, value) -> value.check(given -> target.property(name, property(name, given))));
    return settings.check(target::build);
  }

  static Target rabbitMq(Section settings) {
    settings.only(List.of("url", "exchange", "routing-key"));
    String url = Secrets.addFrom(settings.get("url").text());
    String exchange = settings.find("exchange").map(Given::text).orElse("");
    RabbitMqTarget.Builder target = settings.check(() -> RabbitMqTarget.builder(url, exchange));
    settings
        .find("routing-key")
        .ifPresent(key -> key.check(given -> target.routingKey(given.text())));
    return settings.check(target::build);
  }

  static Target rocketMq(Section settings) {
    settings.only(List.of("name-servers", "topic", "access-key", "secret-key"));
    String servers = settings.get("name-servers").text();
    String topic = settings.get("topic").text();
    RocketMqTarget.Builder target = settings.check(() -> RocketMqTarget.builder(servers, topic));
    if (settings.find("access-key").or(() -> settings.find("secret-key")).isPresent()) {
      target.credentials(settings.get("access-key").text(), settings.get("secret-key").secret());
    }
    return settings.check(target::build);
  }

  private static String property(String name, Given value) {
    return name.matches(".*(password|jaas|secret|\\.key$).*") ? value.secret() : value.text();
  }
}
