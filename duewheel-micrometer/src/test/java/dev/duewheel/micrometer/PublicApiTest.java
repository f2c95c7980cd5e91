package dev.duewheel.micrometer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.duewheel.testsupport.PublicApi;
import org.junit.jupiter.api.Test;

class PublicApiTest {
  @Test
  void onlyWhatUsersNeedIsPublicAndItShowsNoInternalType() throws Exception {
    PublicApi api = PublicApi.ofModuleWith(DuewheelMetrics.class);
    assertThat(api.typeNames()).containsExactlyInAnyOrder("DuewheelMetrics");
    assertThat(api.leaks()).isEmpty();
  }
}
