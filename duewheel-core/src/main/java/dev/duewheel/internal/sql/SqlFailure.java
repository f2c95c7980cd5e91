package dev.duewheel.internal.sql;

import dev.duewheel.DuewheelException;
import dev.duewheel.StoreException;
import dev.duewheel.UnavailableException;
import java.sql.SQLException;

/** A statement or a commit failed. The reason says what to do about it. */
public final class SqlFailure extends RuntimeException {
  /** Why it failed. */
  public enum Reason {
    /** Another transaction was in the way. Trying again can succeed. */
    CONTENDED,
    /** The database is away, full or read-only. Nothing succeeds until that ends. */
    OUTAGE,
    /** The database refuses this statement or these values. */
    REJECTED
  }

  private final Reason reason;
  private final boolean inCommit;

  SqlFailure(Reason reason, SQLException cause, boolean inCommit) {
    super(describe(cause), cause);
    this.reason = reason;
    this.inCommit = inCommit;
  }

  public Reason reason() {
    return reason;
  }

  /** Tells whether the transaction may have committed all the same. */
  public boolean outcomeUnknown() {
    return inCommit && reason != Reason.CONTENDED;
  }

  /** Returns the failure as a caller of the API sees it. */
  public DuewheelException forCaller() {
    return switch (reason) {
      case CONTENDED -> new UnavailableException("the store is busy: " + getMessage(), getCause());
      case OUTAGE -> new UnavailableException("the store is away: " + getMessage(), getCause());
      case REJECTED -> new StoreException("the store refused: " + getMessage(), getCause());
    };
  }

  private static String describe(SQLException cause) {
    return String.valueOf(cause.getMessage()).lines().findFirst().orElse("no reason given");
  }
}
