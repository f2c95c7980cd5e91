package dev.duewheel.server.transfer;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Draws from a source on a thread of its own, a few bounded chunks ahead of the reader. */
final class ReadAhead<T> implements Iterator<T>, AutoCloseable {
  private static final int CHUNK_ITEMS = 500;
  private static final int CHUNK_CHARS = 1 << 19;

  private final BlockingQueue<Chunk<T>> chunks = new ArrayBlockingQueue<>(16);
  private final Thread thread;
  private Iterator<T> current = Collections.emptyIterator();
  private boolean ended;

  /** Gives items, and then null. */
  interface Feed<T> {
    @Nullable T next();
  }

  /** A chunk with no items is the last. */
  private record Chunk<T>(List<T> items, @Nullable Throwable failure) {}

  ReadAhead(Feed<T> feed, ToLongFunction<T> chars) {
    thread = new Thread(() -> fill(feed, chars), "duewheel-import");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public boolean hasNext() {
    if (!current.hasNext() && !ended) {
      Chunk<T> chunk;
      try {
        chunk = chunks.take();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new IllegalStateException("the import was interrupted", e);
      }
      ended = chunk.items().isEmpty();
      current = chunk.items().iterator();
      if (chunk.failure() != null) {
        throw chunk.failure() instanceof RuntimeException unchecked
            ? unchecked
            : new IllegalStateException(chunk.failure());
      }
    }
    return current.hasNext();
  }

  @Override
  public T next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return current.next();
  }

  /** Returns once the source is no longer in use. */
  @Override
  @SuppressWarnings("ThreadJoinLoop") // An interrupted import stops anyway.
  public void close() {
    thread.interrupt();
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void fill(Feed<T> feed, ToLongFunction<T> chars) {
    try {
      Throwable failure = null;
      try {
        drain(feed, chars);
      } catch (RuntimeException | Error e) {
        failure = e;
      }
      chunks.put(new Chunk<>(List.of(), failure));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void drain(Feed<T> feed, ToLongFunction<T> chars) throws InterruptedException {
    List<T> items = new ArrayList<>();
    long size = 0;
    for (T item = feed.next(); item != null; item = feed.next()) {
      items.add(item);
      size += chars.applyAsLong(item);
      if (items.size() == CHUNK_ITEMS || size > CHUNK_CHARS) {
        chunks.put(new Chunk<>(items, null));
        items = new ArrayList<>();
        size = 0;
      }
    }
    if (!items.isEmpty()) {
      chunks.put(new Chunk<>(items, null));
    }
  }
}
