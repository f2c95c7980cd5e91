package dev.duewheel.rabbitmq;

import static org.assertj.core.api.Assertions.assertThat;

import dev.duewheel.testsupport.PublicApi;
import org.junit.jupiter.api.Test;

class PublicApiTest {
  @Test
  void onlyWhatUsersNeedIsPublicAndItShowsNoInternalType() throws Exception {
    PublicApi api = PublicApi.ofModuleWith(RabbitMqTarget.class);
    assertThat(api.typeNames()).containsExactlyInAnyOrder("RabbitMqTarget", "Builder");
    assertThat(api.leaks()).isEmpty();
  }
}
