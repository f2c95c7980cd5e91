package dev.duewheel.spring;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The {@code duewheel.*} properties. Durations are bound as text, because Spring would read a
 * retention of "30" as milliseconds.
 *
 * @param jdbcUrl A database for Duewheel alone, such as jdbc:sqlite:/var/lib/app/duewheel.db. By
 *     default it uses the application's DataSource, or with none the SQLite file duewheel.db.
 * @param temporary Whether to store in a SQLite file that is deleted at shutdown, for tests. By
 *     default it does so if there is a ManualClock bean, and no DataSource or jdbc-url.
 * @param tablePrefix What the names of the tables start with.
 * @param migrate Whether Duewheel creates and upgrades its tables.
 * @param retention How long a closed deadline is kept.
 * @param lockTimeout How long a command waits for a deadline that a transaction holds.
 * @param drainTimeout How long shutdown waits for listeners that are at work.
 * @param nodeTimeout How long this node may be silent before others take over its events.
 * @param nodeName The name under which operators see this node. By default, its process id.
 * @param maxQueuedCommands How many commands may wait before more are refused.
 * @param listen Whether this node runs listeners, schedule methods and Route beans. If not, their
 *     events are kept for nodes that do.
 */
@ConfigurationProperties("duewheel")
record DuewheelProperties(
    @Nullable String jdbcUrl,
    @Nullable Boolean temporary,
    @DefaultValue("duewheel_") String tablePrefix,
    @DefaultValue("true") boolean migrate,
    @DefaultValue("30d") String retention,
    @DefaultValue("10s") String lockTimeout,
    @DefaultValue("10s") String drainTimeout,
    @DefaultValue("1500ms") String nodeTimeout,
    @Nullable String nodeName,
    @DefaultValue("50000") int maxQueuedCommands,
    @DefaultValue("true") boolean listen) {}
