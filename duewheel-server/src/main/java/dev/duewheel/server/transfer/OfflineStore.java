package dev.duewheel.server.transfer;

import dev.duewheel.StoreException;
import dev.duewheel.internal.sql.Migrations;
import dev.duewheel.internal.sql.Store;
import dev.duewheel.internal.sql.StoreSettings;
import dev.duewheel.internal.sql.Stores;
import dev.duewheel.server.config.StoreAddress;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/** A store, as import and export open it: with no engine, so that nothing fires meanwhile. */
public record OfflineStore(StoreAddress address, String tablePrefix, boolean mayMigrate) {
  /** A transaction waits for the next rows to be read, far longer than an engine's ever does. */
  private static final long IDLE_MILLIS = 120_000;

  /** Opens it and changes nothing; returns null if it has no tables yet. */
  public @Nullable Store openIfThere() {
    if (address.sqliteFile().filter(file -> !Files.exists(file)).isPresent()) {
      return null;
    }
    try {
      return open(false);
    } catch (StoreException refusal) {
      if (Migrations.foundNoTables(refusal)) {
        return null;
      }
      throw refusal;
    }
  }

  Store create() {
    return open(mayMigrate);
  }

  private Store open(boolean migrate) {
    StoreSettings settings =
        new StoreSettings(StoreSettings.requirePrefix(tablePrefix), migrate, IDLE_MILLIS);
    return address
        .sqliteFile()
        .map(file -> Stores.sqlite(file, settings))
        .orElseGet(() -> Stores.url(address.driverUrl(), settings));
  }
}
