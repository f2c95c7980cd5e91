package dev.duewheel.trials.rig;

import java.util.Locale;

/** The stores that the trials run on. */
public enum StoreKind {
  SQLITE,
  POSTGRESQL,
  MARIADB,
  MYSQL;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
