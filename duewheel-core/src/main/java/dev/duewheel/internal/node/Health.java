package dev.duewheel.internal.node;

import dev.duewheel.UnavailableException;
import dev.duewheel.internal.sql.SqlFailure;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Whether the engine can serve. While it cannot, commands fail at once rather than wait. */
public final class Health {
  private static final Logger LOG = LoggerFactory.getLogger(Health.class);

  private final Host host;
  private final long maxSilenceNanos;
  private volatile long heardAtNanos;
  private volatile @Nullable String outage;
  private volatile @Nullable String stopped;

  /** A store that is not heard from for {@code maxSilenceMillis} counts as away. */
  public Health(Host host, long maxSilenceMillis) {
    this.host = host;
    this.heardAtNanos = host.nanos();
    this.maxSilenceNanos = TimeUnit.MILLISECONDS.toNanos(maxSilenceMillis);
  }

  public Optional<String> problem() {
    String problem = stopped != null ? stopped : outage;
    if (problem == null && host.nanos() - heardAtNanos > maxSilenceNanos) {
      problem = "the store is away: it does not answer";
    }
    return Optional.ofNullable(problem);
  }

  public void require() {
    Optional<String> problem = problem();
    if (problem.isPresent()) {
      throw new UnavailableException(problem.get(), null);
    }
  }

  public void storeAnswered() {
    heardAtNanos = host.nanos();
    if (outage != null) {
      outage = null;
      LOG.info("The store is back");
    }
  }

  public void storeFailed(SqlFailure failure) {
    if (outage == null) {
      LOG.warn("The store is away: {}", failure.getMessage());
    }
    outage = "the store is away: " + failure.getMessage();
  }

  public void stop(String reason) {
    if (stopped == null) {
      stopped = reason;
    }
  }
}
