package dev.duewheel.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.duewheel.testsupport.PublicApi;
import org.junit.jupiter.api.Test;

class PublicApiTest {
  @Test
  void onlyWhatUsersNeedIsPublicAndItShowsNoInternalType() throws Exception {
    PublicApi api = PublicApi.ofModuleWith(KafkaTarget.class);
    assertThat(api.typeNames()).containsExactlyInAnyOrder("KafkaTarget", "Builder");
    assertThat(api.leaks()).isEmpty();
  }
}
