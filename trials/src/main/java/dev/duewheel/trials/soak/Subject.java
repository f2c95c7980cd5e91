package dev.duewheel.trials.soak;

import com.fasterxml.jackson.databind.JsonNode;
import dev.duewheel.trials.rig.Json;
import dev.duewheel.trials.rig.Receiver;
import dev.duewheel.trials.rig.Scratch;
import dev.duewheel.trials.rig.Server;
import dev.duewheel.trials.rig.Store;
import dev.duewheel.trials.rig.StoreKind;
import java.nio.file.Path;
import java.util.List;

/** One server on a new store, with a signed webhook whose events go to a ledger. */
record Subject(Server server, StoreGauges store, Ledger ledger) {
  /** A fixed heap, and the compiler and collector that the JVM would choose for a user. */
  private static final List<String> JVM_OPTIONS =
      List.of("-Xms256m", "-Xmx256m", "-XX:TieredStopAtLevel=4", "-XX:-UseSerialGC");

  @FunctionalInterface
  interface Trial<T> {
    T run(Subject subject) throws Exception;
  }

  /** Sets it up, runs a trial on it, and takes it down. */
  static <T> T run(StoreKind kind, int retentionSeconds, Path log, Trial<T> trial)
      throws Exception {
    Ledger ledger = new Ledger();
    try (Scratch scratch = Scratch.create();
        Store store = Store.start(kind, scratch.folder());
        Receiver receiver =
            new Receiver((at, id, body, accepted) -> enter(ledger, Json.parse(body), at));
        Server server =
            Server.start(
                JVM_OPTIONS,
                scratch,
                log,
                "--db=" + store.url(),
                "--retention=" + retentionSeconds + "s",
                "--webhook=http://127.0.0.1:" + receiver.port() + "/",
                "--webhook-secret=" + Receiver.SECRET);
        StoreGauges gauges = new StoreGauges(store)) {
      return trial.run(new Subject(server, gauges, ledger));
    }
  }

  private static void enter(Ledger ledger, JsonNode event, long at) {
    ledger.arrived(
        event.required("subject").asText(),
        event.required("type").asText(),
        Json.millis(event.required("time")),
        at);
  }
}
