package dev.duewheel.brokersuite;

import dev.duewheel.Target;
import java.util.List;
import java.util.Map;

/** A real broker on loopback. A destination is a topic, or an exchange with its queues. */
public interface Broker extends AutoCloseable {
  /**
   * A message as a consumer sees it.
   *
   * @param lane the partition or queue that held it
   * @param headers those of the CloudEvents binding, without their prefix
   */
  record Message(
      String lane,
      String orderingKey,
      String contentType,
      Map<String, String> headers,
      String body) {}

  /** Starts it, unless it runs, on the same ports and data as before, and waits until it serves. */
  void start() throws Exception;

  /** Kills it, if it runs. */
  void crash();

  /** Returns how many lanes a destination has. */
  int lanes();

  /** Creates a durable destination. */
  void create(String destination) throws Exception;

  /** Makes a target with plain settings. */
  Target target(String destination);

  /** Takes all that the destination holds, each lane's messages in their order. */
  List<Message> drain(String destination) throws Exception;

  @Override
  void close();
}
