package dev.duewheel.testsupport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.duewheel.testsupport.internal.Hidden;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Public, so that its own nested types are the module that it reads. */
public class PublicApiTest {
  /** Leaks in each way. */
  public abstract static class Leaky implements Hidden {
    protected abstract List<Hidden> inATypeArgument();

    abstract Hidden unseen();
  }

  @Test
  void anInternalTypeIsFoundAmongSupertypesAndVisibleSignatures() throws Exception {
    PublicApi api = PublicApi.ofModuleWith(Leaky.class);

    assertThat(api.typeNames()).contains("Leaky").doesNotContain("Hidden", "DocPageTest");
    assertThat(api.leaks())
        .satisfiesExactly(
            leak -> assertThat(leak).contains("Leaky extends"),
            leak -> assertThat(leak).contains("inATypeArgument"));
  }
}
