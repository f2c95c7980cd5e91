package dev.duewheel.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_NESTED;

import org.junit.jupiter.api.Test;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** The pool has auto-commit off, so a command that nobody commits is lost, and seen to be. */
class JdbcTransactionTest extends TransactionContract {
  @Override
  SpringApplicationBuilder application() {
    return Apps.onPostgres()
        .properties("spring.datasource.hikari.auto-commit=false", "spring.flyway.enabled=true");
  }

  @Test
  void flywayFoundAnEmptySchema() {
    assertThat(manager).isInstanceOf(DataSourceTransactionManager.class);
    assertThat(context.getBean(JdbcTemplate.class).queryForList("SELECT * FROM by_flyway"))
        .isEmpty();
  }

  @Test
  void aNestedTransactionRollsBackAlone() {
    TransactionTemplate nested = new TransactionTemplate(manager);
    nested.setPropagationBehavior(PROPAGATION_NESTED);

    commit(
        () -> {
          nested.executeWithoutResult(
              status -> {
                wheel.create(hour("inner"));
                status.setRollbackOnly();
              });
          wheel.create(hour("outer"));
        });

    assertThat(exists("inner")).isFalse();
    assertThat(exists("outer")).isTrue();
  }
}
