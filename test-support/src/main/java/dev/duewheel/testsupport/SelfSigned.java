package dev.duewheel.testsupport;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/**
 * A new certificate that is good for the name {@code localhost} and not for its address.
 *
 * @param certificate its PEM file
 * @param key the PEM file of its key
 * @param context one that both presents it and trusts it
 */
public record SelfSigned(Path certificate, Path key, SSLContext context) {
  private static final String PASSWORD = "throwaway";

  /** Makes one, with its files in the folder. */
  public static SelfSigned in(Path folder) throws IOException, GeneralSecurityException {
    Path file = folder.resolve("localhost.p12");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(List.of("-genkeypair", "-alias", "own", "-keyalg", "RSA", "-keysize", "2048"));
    command.addAll(List.of("-dname", "CN=test", "-ext", "san=dns:localhost"));
    command.addAll(List.of("-storepass", PASSWORD, "-keystore", file.toString()));
    Programs.run(command);

    char[] password = PASSWORD.toCharArray();
    KeyStore store = KeyStore.getInstance(file.toFile(), password);
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(store, password);
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(store);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    return new SelfSigned(
        pem(folder.resolve("cert.pem"), "CERTIFICATE", store.getCertificate("own").getEncoded()),
        pem(folder.resolve("key.pem"), "PRIVATE KEY", store.getKey("own", password).getEncoded()),
        context);
  }

  private static Path pem(Path file, String label, byte[] der) throws IOException {
    String body = Base64.getMimeEncoder(64, "\n".getBytes(US_ASCII)).encodeToString(der);
    return Files.writeString(
        file, "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----\n");
  }
}
