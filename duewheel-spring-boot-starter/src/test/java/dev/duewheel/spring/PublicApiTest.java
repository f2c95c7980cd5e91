package dev.duewheel.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.duewheel.testsupport.PublicApi;
import org.junit.jupiter.api.Test;

class PublicApiTest {
  @Test
  void onlyWhatUsersNeedIsPublicAndItShowsNoInternalType() throws Exception {
    PublicApi api = PublicApi.ofModuleWith(PayloadMapper.class);
    assertThat(api.typeNames())
        .containsExactlyInAnyOrder(
            "DuewheelAutoConfiguration",
            "DuewheelDataSource",
            "DuewheelListener",
            "DuewheelSchedule",
            "PayloadMapper");
    assertThat(api.leaks()).isEmpty();
  }
}
