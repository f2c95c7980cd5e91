/** Connections, transactions, migrations and what differs between databases. It knows no rule. */
@NullMarked
package dev.duewheel.internal.sql;

import org.jspecify.annotations.NullMarked;
