package dev.duewheel;

import dev.duewheel.internal.sql.Migrations;
import dev.duewheel.internal.sql.StoreSettings;

/** The SQL of the engine's tables, for a DBA to run in place of the engine's own migration. */
public enum Schema {
  /** SQLite. */
  SQLITE,
  /** PostgreSQL. */
  POSTGRESQL,
  /** MySQL and MariaDB. */
  MYSQL;

  /**
   * Returns a script that brings the tables up to this release.
   *
   * @param tablePrefix what the names of the tables start with, such as {@code duewheel_}
   * @param installedVersion the highest version in the {@code migration} table, or 0 for none
   */
  public String sql(String tablePrefix, int installedVersion) {
    return Migrations.script(this, StoreSettings.requirePrefix(tablePrefix), installedVersion);
  }
}
