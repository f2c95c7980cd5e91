package dev.duewheel.benchmarks.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.EOFException;
import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One end of a connection that carries one message at a time. A general HTTP library would take a
 * large share of the cores that the server is measured on.
 */
final class Peer {
  private static final Pattern LENGTH = Pattern.compile("(?i)\ncontent-length: (\\d+)");
  private static final byte[] HEAD_END = "\r\n\r\n".getBytes(US_ASCII);
  private static final byte[] LAST_CHUNK = "\r\n0\r\n\r\n".getBytes(US_ASCII);

  private final SocketChannel channel;
  private final SelectionKey key;
  private ByteBuffer in = ByteBuffer.allocate(4096);
  private ByteBuffer out = ByteBuffer.allocate(0);
  private long sentAtNanos;

  record Message(String head, String body) {}

  Peer(SocketChannel channel, Selector selector) throws IOException {
    this.channel = channel;
    channel.configureBlocking(false);
    channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
    this.key = channel.register(selector, SelectionKey.OP_READ, this);
  }

  void send(String message) throws IOException {
    out = ByteBuffer.wrap(message.getBytes(ISO_8859_1));
    sentAtNanos = System.nanoTime();
    flush();
  }

  long sentAtNanos() {
    return sentAtNanos;
  }

  /** Writes and reads what it can, and returns a message once it is whole. */
  @Nullable Message advance() throws IOException {
    if (out.hasRemaining()) {
      flush();
    }
    if (!in.hasRemaining()) {
      in = ByteBuffer.allocate(2 * in.capacity()).put(in.flip());
    }
    if (channel.read(in) < 0) {
      throw new EOFException("the other end closed the connection");
    }
    int body = HEAD_END.length;
    while (body <= in.position() && !endsAt(body, HEAD_END)) {
      body++;
    }
    if (body > in.position()) {
      return null;
    }
    String head = text(0, body);
    Matcher length = LENGTH.matcher(head);
    if (length.find()
        ? in.position() < body + Integer.parseInt(length.group(1))
        : !endsAt(in.position(), LAST_CHUNK)) {
      return null;
    }
    Message message = new Message(head, text(body, in.position()));
    in.clear();
    return message;
  }

  private void flush() throws IOException {
    channel.write(out);
    key.interestOps(SelectionKey.OP_READ | (out.hasRemaining() ? SelectionKey.OP_WRITE : 0));
  }

  @SuppressWarnings("ByteBufferBackingArray") // It comes from allocate.
  private boolean endsAt(int end, byte[] mark) {
    return Arrays.equals(in.array(), end - mark.length, end, mark, 0, mark.length);
  }

  @SuppressWarnings("ByteBufferBackingArray") // It comes from allocate.
  private String text(int from, int to) {
    return new String(in.array(), from, to - from, ISO_8859_1);
  }
}
