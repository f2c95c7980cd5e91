package dev.duewheel.internal.store;

import dev.duewheel.internal.sql.Lock;
import dev.duewheel.internal.sql.Session;
import dev.duewheel.internal.sql.Table;
import dev.duewheel.internal.sql.Where;
import java.util.List;

/** The nodes, each with the time until which it counts as alive. A node with no row is dead. */
public record NodeTable(Session session) {
  /** One life of one node. */
  public record Node(long id, String name, long expiresAtMillis) {}

  public List<Node> all() {
    return session.query(
        "SELECT id, name, expires_at FROM ${prefix}node ORDER BY id",
        row -> new Node(row.number(1), row.text(2), row.number(3)));
  }

  public void insert(Node node) {
    session.update(
        "INSERT INTO ${prefix}node (id, name, expires_at) VALUES (?, ?, ?)",
        node.id(),
        node.name(),
        node.expiresAtMillis());
  }

  /** Returns false if the node has been declared dead. */
  public boolean renew(long id, long expiresAtMillis) {
    return session.update(
            "UPDATE ${prefix}node SET expires_at = ? WHERE id = ?", expiresAtMillis, id)
        > 0;
  }

  /** Declares nodes dead, apart from any that is renewing its row at this moment. */
  public void deleteExpired(long nowMillis) {
    Table table = Table.of("node", 1, Table.number("id"));
    Where expired = session.where().and("expires_at < ?", nowMillis);
    session.on(table).delete(session.on(table).scan(expired, "id", 100, Lock.SKIP).rows());
  }

  public void delete(long id) {
    session.update("DELETE FROM ${prefix}node WHERE id = ?", id);
  }
}
