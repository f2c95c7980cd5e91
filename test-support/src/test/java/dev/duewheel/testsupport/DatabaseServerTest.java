package dev.duewheel.testsupport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DatabaseServerTest {
  @ParameterizedTest
  @EnumSource
  void theRealServerRunsUntilItIsClosed(Database database) throws SQLException {
    String url;
    try (DatabaseServer server = database.start(Map.of())) {
      assertThat(server.version()).startsWithIgnoringCase(database.name());
      url = server.freshUrl();
      try (Connection connection = DriverManager.getConnection(url)) {
        assertThat(connection.isValid(10)).isTrue();
      }
    }
    assertThatThrownBy(() -> DriverManager.getConnection(url)).isInstanceOf(SQLException.class);
  }
}
