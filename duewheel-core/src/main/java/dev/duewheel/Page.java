package dev.duewheel;

import java.util.List;
import java.util.Optional;

/**
 * One page of a list. A page can be short, even empty, and still have a next one: the list ends
 * only when {@code next} is empty.
 *
 * @param <T> the kind of item
 * @param items the items
 * @param next the cursor of the next page
 */
public record Page<T>(List<T> items, Optional<String> next) {
  /** Copies the items. */
  public Page {
    items = List.copyOf(items);
  }
}
