package dev.duewheel.internal.store;

import dev.duewheel.internal.rules.DeadlineEvent;
import dev.duewheel.internal.rules.Kind;
import dev.duewheel.internal.rules.RecordedEvent;
import dev.duewheel.internal.rules.ScheduleEvent;

/** The packed form of an event in the outbox. It is whole, so it outlives a replaced deadline. */
final class EventCodec {
  private EventCodec() {}

  static byte[] pack(RecordedEvent event) {
    Packer out = Format.begin(new Packer()).text(event.topic()).text(event.payload());
    if (event instanceof DeadlineEvent ofDeadline) {
      DeadlineCodec.packView(out, ofDeadline.view());
      DeadlineCodec.packEvent(out, ofDeadline);
    } else {
      out.number(event.timeMillis()).number(event.sequence());
      ScheduleCodec.packView(out, ((ScheduleEvent) event).view());
      out.number(event.missed());
    }
    return out.toBytes();
  }

  static RecordedEvent unpack(byte[] bytes, Kind kind, String key) {
    Unpacker in = Format.begin(new Unpacker(bytes));
    String topic = in.text();
    String payload = in.text();
    if (kind == Kind.DEADLINE) {
      return DeadlineCodec.unpackEvent(in, DeadlineCodec.unpackView(in, key, topic, payload));
    }
    return new ScheduleEvent(
        in.number(), in.number(), ScheduleCodec.unpackView(in, key, topic, payload), in.number());
  }
}
