package dev.duewheel.internal.store;

import dev.duewheel.EventType;
import dev.duewheel.internal.sql.Session;
import dev.duewheel.internal.sql.Table;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The targets that nodes have registered. */
public record TargetTable(Session session) {
  private static final Table TABLE = Table.of("target", 1, Table.text("name"), Table.bytes("body"));

  public List<Subscription> all() {
    return session.query(
        "SELECT name, body FROM ${prefix}target ORDER BY name",
        row -> read(row.values(TABLE.columns(), 2)));
  }

  public void put(Subscription subscription) {
    Packer body =
        Format.begin(new Packer())
            .texts(subscription.types().stream().map(EventType::id).toList())
            .texts(subscription.topics())
            .flag(subscription.queue())
            .number(subscription.retryForMillis());
    delete(subscription.target());
    session
        .on(TABLE)
        .insert(List.<Object[]>of(new Object[] {subscription.target(), body.toBytes()}));
  }

  public boolean delete(String name) {
    return session.update("DELETE FROM ${prefix}target WHERE name = ?", name) > 0;
  }

  private static Subscription read(Object[] row) {
    Unpacker in = Format.begin(new Unpacker((byte[]) row[1]));
    List<String> ids = in.texts();
    // A node of a later release may take types that this one never gives.
    Set<EventType> types = EnumSet.allOf(EventType.class);
    types.removeIf(type -> !ids.contains(type.id()));
    return new Subscription((String) row[0], types, Set.copyOf(in.texts()), in.flag(), in.number());
  }
}
