package dev.duewheel;

/**
 * Commands inside a caller's JDBC transaction. Each locks its deadline until the transaction ends,
 * so that deadline's verdict waits for the outcome. A refused command leaves the transaction
 * usable. Like the connection, it belongs to one thread at a time.
 *
 * <p>Do not implement it: a later release may add methods.
 */
public interface DeadlineTransaction extends Deadlines {
  /**
   * Tells the engine that the transaction has committed, so that it pushes the events at once.
   * Optional: without it they leave at the next poll, within about 50 ms.
   */
  void committed();
}
