package dev.duewheel.webhook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.duewheel.InvalidInputException;
import dev.duewheel.testsupport.Log;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every bad value holds "hush", which its refusal must not repeat. */
class WebhookSettingsTest {
  @ParameterizedTest
  @CsvSource({
    "'', does not start with http",
    "localhost:8080/hush, does not start with http",
    "ftp://localhost/hush, does not start with http",
    "http:///hush, has no host",
    "http:hush, has no host",
    "http://hush@/, has no valid host",
    "http://bücher.test/hush, has no valid host",
    "http://localhost/a b?hush, is malformed at character 19",
    "http://localhost:0/hush, has a port",
    "http://localhost:65536/hush, has a port",
    "http://ann:hush/word@localhost/, has a port"
  })
  void aBadUrlIsRefused(String url, String cause) {
    assertRefused(() -> WebhookTarget.builder(url), "url: " + cause);
  }

  @ParameterizedTest
  @CsvSource({
    "hush, does not start with whsec_",
    "whsec_hush!, is not base64",
    "whsec_, has nothing after"
  })
  void aBadSecretIsRefused(String secret, String cause) {
    assertRefused(
        () -> WebhookTarget.builder("http://localhost").secret(secret), "secret: " + cause);
  }

  @ParameterizedTest
  @CsvSource({
    "X-Key: hush, a, a name has a character",
    "X-Key, 'hush\r\nX-Other: b', the value of",
    "Webhook-Id, hush, '\"Webhook-Id\" belongs to the target'",
    "authorization, hush, '\"authorization\" is set already'"
  })
  void aBadHeaderIsRefused(String name, String value, String cause) {
    assertRefused(
        () -> WebhookTarget.builder("http://ann:hush@localhost").header(name, value),
        "header: " + cause);
  }

  @ParameterizedTest
  @CsvSource({
    "http://[::1]:8080/hush, http://[::1]:8080",
    "' http://localhost ', http://localhost"
  })
  void aTargetIsKnownByItsOrigin(String url, String origin) {
    try (WebhookTarget target = WebhookTarget.builder(url).build()) {
      assertThat(target).hasToString("webhook " + origin);
    }
  }

  @ParameterizedTest
  @CsvSource({"7, true", "8, false"})
  void aSecretOfFewerThan24BytesIsWarnedOf(int threeByteWords, boolean warned) {
    String secret = "whsec_" + "hush".repeat(threeByteWords);

    String log = Log.during(() -> WebhookTarget.builder("http://localhost").secret(secret));

    assertThat(log.contains("fewer than the 24 bytes")).isEqualTo(warned);
    assertThat(log).doesNotContain("hush");
  }

  private static void assertRefused(ThrowingCallable call, String start) {
    assertThatThrownBy(call)
        .isInstanceOf(InvalidInputException.class)
        .hasMessageStartingWith(start)
        .hasMessageNotContaining("hush")
        .hasNoCause();
  }
}
