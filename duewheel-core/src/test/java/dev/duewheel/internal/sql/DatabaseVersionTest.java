package dev.duewheel.internal.sql;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.duewheel.StoreException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseVersionTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SQLite 3.42.0",
        "PostgreSQL 11.22",
        "MySQL 5.7.44-log",
        "MariaDB 10.5.9-MariaDB",
        "MySQL 5.5.5-10.5.9-MariaDB"
      })
  void anOldServerIsRefusedByName(String product) {
    assertThatThrownBy(() -> DatabaseVersion.requireRecent(product))
        .isInstanceOf(StoreException.class)
        .hasMessageStartingWith(product + " is too old");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SQLite 3.43.0",
        "PostgreSQL 12.0",
        "PostgreSQL 18beta1",
        "MySQL 8.0.19",
        "MariaDB 11.4.2-MariaDB",
        "MySQL 5.5.5-10.6.0-MariaDB"
      })
  void aRecentOneIsTaken(String product) {
    assertThatNoException().isThrownBy(() -> DatabaseVersion.requireRecent(product));
  }
}
