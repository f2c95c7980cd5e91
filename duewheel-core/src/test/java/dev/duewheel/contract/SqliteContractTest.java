package dev.duewheel.contract;

import dev.duewheel.Duewheel;
import dev.duewheel.DuewheelBuilder;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.junit.jupiter.api.io.TempDir;

class SqliteContractTest extends StoreContract {
  @TempDir Path folder;

  @Override
  protected Supplier<DuewheelBuilder> emptyStore() {
    Path file = folder.resolve("duewheel.db");
    return () -> Duewheel.builder().sqlite(file);
  }
}
