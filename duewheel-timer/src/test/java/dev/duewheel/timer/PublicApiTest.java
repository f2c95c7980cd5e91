package dev.duewheel.timer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.duewheel.testsupport.PublicApi;
import org.junit.jupiter.api.Test;

class PublicApiTest {
  @Test
  void onlyWhatUsersNeedIsPublicAndItShowsNoInternalType() throws Exception {
    PublicApi api = PublicApi.ofModuleWith(WheelTimer.class);
    assertThat(api.typeNames())
        .containsExactlyInAnyOrder(
            "TimerHandle",
            "TimerOptions",
            "TimingWheel",
            "Handle",
            "WheelScheduledExecutor",
            "WheelTimer",
            "NettyTimer");
    assertThat(api.leaks()).isEmpty();
  }
}
