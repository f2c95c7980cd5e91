package dev.duewheel.timer.internal;

import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/**
 * A binary heap of the nodes that were already behind the wheel's cursor when they came: a backlog,
 * or deadlines set after the clock stepped back. It keeps them in order, and never early.
 */
final class Overdue {
  private static final int KEPT_CAPACITY = 1024;

  private final ArrayList<Node> heap = new ArrayList<>();
  private boolean grown;

  static boolean holds(Node node) {
    return node.place < Node.CANCELLED;
  }

  @Nullable Node first() {
    return heap.isEmpty() ? null : heap.get(0);
  }

  void add(Node node) {
    heap.add(node);
    grown |= heap.size() > KEPT_CAPACITY;
    siftUp(node, heap.size() - 1);
  }

  void remove(Node node) {
    int index = Node.CANCELLED - 1 - node.place;
    Node last = heap.remove(heap.size() - 1);
    if (index < heap.size()) {
      siftUp(last, sink(last, index));
    }
    node.place = Node.NOWHERE;
    if (grown && heap.isEmpty()) {
      heap.trimToSize();
      grown = false;
    }
  }

  private void siftUp(Node node, int from) {
    int index = from;
    while (index > 0 && heap.get((index - 1) / 2).deadline > node.deadline) {
      put(heap.get((index - 1) / 2), index);
      index = (index - 1) / 2;
    }
    put(node, index);
  }

  /** Lifts earlier children into the gap at {@code from}, and returns where the gap ends up. */
  private int sink(Node node, int from) {
    int index = from;
    while (index < heap.size() / 2) {
      int child = 2 * index + 1;
      if (child + 1 < heap.size() && heap.get(child + 1).deadline < heap.get(child).deadline) {
        child++;
      }
      if (heap.get(child).deadline >= node.deadline) {
        break;
      }
      put(heap.get(child), index);
      index = child;
    }
    return index;
  }

  private void put(Node node, int index) {
    heap.set(index, node);
    node.place = Node.CANCELLED - 1 - index;
  }
}
