package dev.duewheel.internal.push;

import dev.duewheel.internal.store.OutboxRow;
import org.jspecify.annotations.Nullable;

/**
 * The end of a claim, on its way to the store.
 *
 * @param claimed the row as this node claimed it
 * @param next what it becomes; null if it was delivered
 */
public record Settlement(OutboxRow claimed, @Nullable OutboxRow next) {
  static Settlement released(OutboxRow row) {
    return new Settlement(row, row.ownedBy(OutboxRow.NO_OWNER));
  }
}
