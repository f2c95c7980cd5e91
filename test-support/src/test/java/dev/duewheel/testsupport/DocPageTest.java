package dev.duewheel.testsupport;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocPageTest {
  @TempDir Path folder;

  @Test
  void aBlockMustBeInTheSourceWhiteSpaceAndImportsAside() throws IOException {
    Path source = Files.writeString(folder.resolve("A.java"), "class A { int a =\n 1; }");

    page("```java\nimport a.B;\n\nint a = 1;\n```\n").assertJavaBlocksAppearIn(source);

    DocPage stale = page("```java\nint a = 1;\n```\ntext\n```java\nint a = 2;\n```\n");
    assertThatThrownBy(() -> stale.assertJavaBlocksAppearIn(source))
        .hasMessageContaining("int a = 2;");
    DocPage withoutJava = page("```sh\nls\n```\n");
    assertThatThrownBy(() -> withoutJava.assertJavaBlocksAppearIn(source))
        .hasMessageContaining("no such Java block");
  }

  private DocPage page(String text) throws IOException {
    return DocPage.at(Files.writeString(Files.createTempFile(folder, "", ".md"), text).toString());
  }
}
