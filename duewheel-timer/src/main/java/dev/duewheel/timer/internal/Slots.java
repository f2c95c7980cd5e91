package dev.duewheel.timer.internal;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The wheel's slots: first-in, first-out queues from which any node can be removed in O(1).
 *
 * <p>A slot is a ring of chunks, each an array of 64 cells with a bitmap of those in use. Removal
 * clears one cell and touches no other node, where a linked list would miss the cache on two
 * neighbours and store a reference into each. Sparse neighbouring chunks are merged, so memory
 * follows the number of nodes.
 */
final class Slots {
  static final int NOT_EMPTIED = -1;

  private static final int CELL_BITS = 6;
  private static final int CELLS = 1 << CELL_BITS;
  private static final int MAX_CHUNKS = 1 << (Integer.SIZE - 1 - CELL_BITS);

  /** Neighbours that hold no more than this between them become one chunk. */
  private static final int MERGE_AT = 42;

  private static final int MAX_SPARES = 16;

  private static final class Chunk {
    final int id;
    final @Nullable Node[] cells = new Node[CELLS];
    long used;
    int slot;
    Chunk previous = this;
    Chunk next = this;

    Chunk(int id) {
      this.id = id;
    }

    void append(Node node) {
      int cell = CELLS - Long.numberOfLeadingZeros(used);
      cells[cell] = node;
      used |= 1L << cell;
      node.place = id << CELL_BITS | cell;
    }

    boolean isFull() {
      return used < 0;
    }

    int count() {
      return Long.bitCount(used);
    }
  }

  /** The last chunk of each slot, whose {@code next} is the first. No linked chunk is empty. */
  private final @Nullable Chunk[] tails;

  private final Chunk[] spares = new Chunk[MAX_SPARES];
  private int spareCount;

  private @Nullable Chunk[] chunksById = new Chunk[16];
  private int[] freeIds = new int[16];
  private int freeIdCount;
  private int nextId;

  Slots(int count) {
    tails = new Chunk[count];
  }

  boolean isEmpty(int slot) {
    return tails[slot] == null;
  }

  /** Appends a node, and returns whether the slot was empty. */
  boolean add(int slot, Node node) {
    Chunk tail = tails[slot];
    if (tail == null || tail.isFull()) {
      extend(slot).append(node);
      return tail == null;
    }
    tail.append(node);
    return false;
  }

  /** Returns the oldest node of a slot that is not empty. */
  Node first(int slot) {
    Chunk head = requireNonNull(tails[slot]).next;
    return requireNonNull(head.cells[Long.numberOfTrailingZeros(head.used)]);
  }

  /** Removes a node, and returns its slot if that is now empty, or else {@link #NOT_EMPTIED}. */
  int remove(Node node, boolean merge) {
    Chunk chunk = requireNonNull(chunksById[node.place >>> CELL_BITS]);
    int cell = node.place & (CELLS - 1);
    node.place = Node.NOWHERE;
    chunk.cells[cell] = null;
    chunk.used &= ~(1L << cell);
    if (chunk.used == 0) {
      unlink(chunk);
      return isEmpty(chunk.slot) ? chunk.slot : NOT_EMPTIED;
    }
    if (merge && chunk.count() < MERGE_AT) {
      mergeIfSparse(chunk);
    }
    return NOT_EMPTIED;
  }

  private void mergeIfSparse(Chunk chunk) {
    Chunk tail = requireNonNull(tails[chunk.slot]);
    if (chunk.id == tail.id) {
      return;
    }
    if (chunk.count() + chunk.next.count() <= MERGE_AT) {
      merge(chunk, chunk.next);
    } else if (chunk.previous.id != tail.id && chunk.count() + chunk.previous.count() <= MERGE_AT) {
      merge(chunk.previous, chunk);
    }
  }

  private void merge(Chunk first, Chunk second) {
    moveNodes(first, first);
    moveNodes(second, first);
    unlink(second);
  }

  private static void moveNodes(Chunk from, Chunk to) {
    long left = from.used;
    from.used = 0;
    for (; left != 0; left &= left - 1) {
      int cell = Long.numberOfTrailingZeros(left);
      Node node = requireNonNull(from.cells[cell]);
      from.cells[cell] = null;
      to.append(node);
    }
  }

  private Chunk extend(int slot) {
    Chunk chunk = spareCount > 0 ? spares[--spareCount] : allocate();
    chunk.slot = slot;
    Chunk tail = tails[slot];
    if (tail != null) {
      chunk.previous = tail;
      chunk.next = tail.next;
      tail.next.previous = chunk;
      tail.next = chunk;
    }
    tails[slot] = chunk;
    return chunk;
  }

  private void unlink(Chunk chunk) {
    if (chunk.next.id == chunk.id) {
      tails[chunk.slot] = null;
    } else {
      if (requireNonNull(tails[chunk.slot]).id == chunk.id) {
        tails[chunk.slot] = chunk.previous;
      }
      chunk.previous.next = chunk.next;
      chunk.next.previous = chunk.previous;
      chunk.previous = chunk;
      chunk.next = chunk;
    }
    if (spareCount < MAX_SPARES) {
      spares[spareCount++] = chunk;
    } else {
      chunksById[chunk.id] = null;
      freeIds[freeIdCount++] = chunk.id;
    }
  }

  private Chunk allocate() {
    if (freeIdCount == 0 && nextId == chunksById.length) {
      if (nextId == MAX_CHUNKS) {
        throw new IllegalStateException("the wheel is full: it has " + MAX_CHUNKS + " chunks");
      }
      freeIds = new int[2 * nextId];
      chunksById = Arrays.copyOf(chunksById, 2 * nextId);
    }
    Chunk chunk = new Chunk(freeIdCount > 0 ? freeIds[--freeIdCount] : nextId++);
    chunksById[chunk.id] = chunk;
    return chunk;
  }
}
