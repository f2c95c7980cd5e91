package dev.duewheel.rocketmq;

import static org.assertj.core.api.Assertions.assertThat;

import dev.duewheel.testsupport.PublicApi;
import org.junit.jupiter.api.Test;

class PublicApiTest {
  @Test
  void onlyWhatUsersNeedIsPublicAndItShowsNoInternalType() throws Exception {
    PublicApi api = PublicApi.ofModuleWith(RocketMqTarget.class);
    assertThat(api.typeNames()).containsExactlyInAnyOrder("RocketMqTarget", "Builder");
    assertThat(api.leaks()).isEmpty();
  }
}
