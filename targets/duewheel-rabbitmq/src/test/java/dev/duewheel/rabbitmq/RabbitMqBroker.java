package dev.duewheel.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.GetResponse;
import dev.duewheel.Target;
import dev.duewheel.brokersuite.Broker;
import dev.duewheel.testsupport.Loopback;
import dev.duewheel.testsupport.Programs;
import dev.duewheel.testsupport.SelfSigned;
import dev.duewheel.testsupport.ServerProcess;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;

/** A RabbitMQ node with its own folder, ports and port mapper, all on loopback. */
final class RabbitMqBroker implements Broker {
  private static final String PREFIX = "cloudEvents_";

  final int port = Loopback.freePort();
  final int securePort = Loopback.freePort();
  final SelfSigned tls;
  private final Path folder;
  private final Path program = program();
  private final Map<String, String> environment = new HashMap<>();
  private final ServerProcess portMapper;
  private ServerProcess node;

  RabbitMqBroker(Path folder) throws Exception {
    this.folder = folder;
    tls = SelfSigned.in(folder);
    Files.writeString(folder.resolve("plugins"), "[rabbitmq_consistent_hash_exchange].");
    Files.writeString(
        folder.resolve("rabbitmq.conf"),
        """
        listeners.tcp.1 = 127.0.0.1:%1$d
        listeners.ssl.1 = 127.0.0.1:%2$d
        ssl_options.cacertfile = %3$s
        ssl_options.certfile = %3$s
        ssl_options.keyfile = %4$s
        distribution.listener.interface = 127.0.0.1
        default_user = duewheel
        default_pass = right
        """
            .formatted(port, securePort, tls.certificate(), tls.key()));

    int mapperPort = Loopback.freePort();
    Path epmd = Programs.require("epmd");
    environment.put("PATH", epmd.getParent() + File.pathSeparator + System.getenv("PATH"));
    environment.put("HOME", folder.toString());
    environment.put("ERL_EPMD_ADDRESS", "127.0.0.1");
    environment.put("ERL_EPMD_PORT", "" + mapperPort);
    // This also reaches the short-lived Erlang nodes that RabbitMQ starts.
    environment.put(
        "ERL_AFLAGS", "-start_epmd false -kernel inet_dist_use_interface {127,0,0,1} +sbwt none");
    environment.put("RABBITMQ_NODENAME", "duewheel@localhost");
    environment.put("RABBITMQ_DIST_PORT", "" + Loopback.freePort());
    environment.put("RABBITMQ_LOGS", "-");
    Map.of(
            "CONFIG_FILE", "rabbitmq.conf",
            "ADVANCED_CONFIG_FILE", "advanced.config",
            "CONF_ENV_FILE", "env.conf",
            "ENABLED_PLUGINS_FILE", "plugins",
            "MNESIA_BASE", "data",
            "LOG_BASE", "log")
        .forEach((name, file) -> environment.put("RABBITMQ_" + name, "" + folder.resolve(file)));
    // It makes the script replace itself with the node, so that signals reach the node.
    environment.put("RUNNING_UNDER_SYSTEMD", "true");

    portMapper =
        new ServerProcess(
            List.of(epmd.toString()), environment, folder.resolve("epmd.log"), "KILL");
    portMapper.awaitReady(() -> listens(mapperPort));
  }

  /** What Debian puts on the path is a wrapper that runs the system's own node. */
  private static Path program() {
    Path debian = Path.of("/usr/lib/rabbitmq/bin/rabbitmq-server");
    return Files.isExecutable(debian) ? debian : Programs.require("rabbitmq-server");
  }

  private static boolean listens(int port) {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException notYet) {
      return false;
    }
  }

  @Override
  public void start() {
    if (node == null) {
      node =
          new ServerProcess(
              List.of(program.toString()), environment, folder.resolve("node.log"), "KILL");
      node.awaitReady(() -> listens(port) && listens(securePort));
    }
  }

  @Override
  public void crash() {
    if (node != null) {
      node.stop("KILL");
      node = null;
    }
  }

  String uri() {
    return "amqp://duewheel:right@127.0.0.1:" + port;
  }

  Connection connect() throws IOException, TimeoutException {
    ConnectionFactory factory = new ConnectionFactory();
    factory.setHost("127.0.0.1");
    factory.setPort(port);
    factory.setUsername("duewheel");
    factory.setPassword("right");
    factory.setAutomaticRecoveryEnabled(false);
    return factory.newConnection();
  }

  /** A hashing exchange would give more, but it may deal the keys anew when the node restarts. */
  @Override
  public int lanes() {
    return 1;
  }

  /** The exchange's one queue has its name. */
  @Override
  public void create(String exchange) throws Exception {
    try (Connection connection = connect()) {
      Channel channel = connection.createChannel();
      channel.exchangeDeclare(exchange, "topic", true);
      channel.queueDeclare(exchange, true, false, false, Map.of());
      channel.queueBind(exchange, exchange, "deadline.*");
    }
  }

  @Override
  public Target target(String exchange) {
    return RabbitMqTarget.builder(uri(), exchange).build();
  }

  @Override
  public List<Message> drain(String queue) throws Exception {
    List<Message> messages = new ArrayList<>();
    try (Connection connection = connect()) {
      Channel channel = connection.createChannel();
      for (GetResponse got; (got = channel.basicGet(queue, true)) != null; ) {
        messages.add(message(queue, got));
      }
    }
    return messages;
  }

  private static Message message(String queue, GetResponse got) {
    Map<String, String> headers = new HashMap<>();
    got.getProps()
        .getHeaders()
        .forEach(
            (name, value) -> {
              if (name.startsWith(PREFIX)) {
                headers.put(name.substring(PREFIX.length()), value.toString());
              }
            });
    String body = new String(got.getBody(), UTF_8);
    return new Message(
        queue, headers.get("subject"), got.getProps().getContentType(), headers, body);
  }

  @Override
  public void close() {
    crash();
    portMapper.stop("KILL");
  }
}
