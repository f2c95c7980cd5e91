package dev.duewheel.icalendar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.duewheel.testsupport.PublicApi;
import org.junit.jupiter.api.Test;

class PublicApiTest {
  @Test
  void onlyWhatUsersNeedIsPublicAndItShowsNoInternalType() throws Exception {
    PublicApi api = PublicApi.ofModuleWith(ICalendarHolidays.class);
    assertThat(api.typeNames()).containsExactlyInAnyOrder("ICalendarHolidays");
    assertThat(api.leaks()).isEmpty();
  }
}
