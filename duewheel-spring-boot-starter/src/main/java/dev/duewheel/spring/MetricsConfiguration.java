package dev.duewheel.spring;

import dev.duewheel.Duewheel;
import dev.duewheel.micrometer.DuewheelMetrics;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The engine's meters, if the application has a registry. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass({MeterRegistry.class, DuewheelMetrics.class})
@ConditionalOnBean(MeterRegistry.class)
final class MetricsConfiguration {
  @Bean
  @ConditionalOnMissingBean
  DuewheelMetrics duewheelMetrics(MeterRegistry registry) {
    return new DuewheelMetrics(registry);
  }

  @Bean
  SmartInitializingSingleton duewheelGauges(DuewheelMetrics metrics, Duewheel wheel) {
    return () -> metrics.watch(wheel.monitor());
  }
}
