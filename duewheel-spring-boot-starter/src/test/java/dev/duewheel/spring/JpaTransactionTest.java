package dev.duewheel.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.Id;
import org.junit.jupiter.api.Test;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.orm.jpa.JpaTransactionManager;

class JpaTransactionTest extends TransactionContract {
  /** A row of the table that Liquibase makes, on the condition that it finds none of ours. */
  @Entity(name = "by_liquibase")
  static class Row {
    @Id int id;
  }

  @Override
  SpringApplicationBuilder application() {
    return Apps.onPostgres()
        .properties("spring.autoconfigure.exclude=", "spring.liquibase.enabled=true");
  }

  @Test
  void aFlushThatFailsAtCommitUndoesTheCommand() {
    assertThat(manager).isInstanceOf(JpaTransactionManager.class);
    EntityManager entities = context.getBean(EntityManager.class);
    commit(() -> entities.persist(new Row()));

    assertThatThrownBy(
            () ->
                commit(
                    () -> {
                      entities.persist(new Row());
                      wheel.create(hour("duplicate"));
                    }))
        .hasStackTraceContaining("duplicate key");

    assertThat(exists("duplicate")).isFalse();
  }
}
