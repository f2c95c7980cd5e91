package dev.duewheel;

import static dev.duewheel.EventType.DEADLINE_EXPIRED;
import static java.time.DayOfWeek.FRIDAY;
import static java.time.DayOfWeek.MONDAY;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.duewheel.testing.ManualClock;
import dev.duewheel.testsupport.ChildJvm;
import dev.duewheel.testsupport.DocPage;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the Java examples of the READMEs and the manual. */
class ManualTest {
  /** A Saturday, 15:00 in Shanghai. */
  private static final Instant START = Instant.parse("2031-01-04T07:00:00Z");

  private final ManualClock clock = new ManualClock(START);
  private final List<Event> pushed = new CopyOnWriteArrayList<>();
  private final List<Deadline> refunded = new ArrayList<>();
  private Duewheel wheel;

  @BeforeEach
  void start(@TempDir Path folder) {
    wheel =
        Duewheel.builder()
            .sqlite(folder.resolve("manual.db"))
            .clock(clock)
            .route(Route.toHandler("all", pushed::add))
            .start();
  }

  @AfterEach
  void stop() {
    wheel.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "README.md",
        "README.zh.md",
        "docs/java.md",
        "docs/reminders.md",
        "docs/calendars.md",
        "docs/schedules.md"
      })
  void eachExampleIsCodeThatRunsHere(String page) {
    DocPage.at(page).assertJavaBlocksAppearIn(ManualTest.class, Readme.class);
  }

  @Test
  void theReadmesExampleIsToldOfTheOverdueReport(@TempDir Path folder) {
    try (ChildJvm example = ChildJvm.start(Readme.class, folder.resolve("readme.db").toString())) {
      assertThat(example.awaitLine("instr-42")).endsWith("report]").doesNotContain("survey");
      assertThat(example.awaitExit()).isZero();
    }
  }

  @Test
  void anOrderPaidInTimeIsNotRefunded() {
    wheel.create(NewDeadline.of("order-1").timeout(ofMinutes(30)).payload("{\"total\": 19.90}"));
    try {
      wheel.deadline("order-1").complete();
    } catch (ConflictException tooLate) {
      refund(tooLate.deadline().orElseThrow());
    }
    assertThat(refunded).isEmpty();
    assertThat(wheel.deadline("order-1").get().state()).isEqualTo(DeadlineState.COMPLETED);
  }

  @Test
  void commandsRunInTheOrderGiven() {
    wheel.create(NewDeadline.of("order-2").timeout(ofMinutes(30)));
    CompletableFuture<Result> extended =
        wheel.executeAsync(Command.extend("order-2", ofMinutes(5)).idempotencyKey("appeal-7"));
    List<Result> results =
        wheel.executeAll(List.of(Command.cancel("order-2"), Command.cancel("order-3")));
    assertThat(extended.join().deadline().dueAt()).isEqualTo(START.plus(ofMinutes(35)));
    assertThat(results)
        .extracting(result -> result.error().isPresent())
        .containsExactly(false, true);
  }

  @Test
  void aTicketWarnsExpiresAndEscalatesUntilAcknowledged() {
    openTicket();
    clock.advance(ofHours(10));
    wheel.deadline("ticket-9").acknowledge();
    clock.advance(ofHours(10));
    assertThat(pushed)
        .extracting(event -> Duration.between(START, event.time()).toMinutes())
        .containsExactly(360L, 465L, 480L, 540L);
  }

  @Test
  void aPausedTicketIsSilent() {
    openTicket();
    wheel.deadline("ticket-9").pause();
    clock.advance(ofHours(20));
    assertThat(pushed).isEmpty();
  }

  @Test
  void anApprovalFromSaturdayIsDueOnMondayAtTwo() {
    WorkCalendar.Builder office = WorkCalendar.builder(ZoneId.of("Asia/Shanghai"));
    for (DayOfWeek day : EnumSet.range(MONDAY, FRIDAY)) {
      office.hours(day, "09:00-12:00", "13:00-18:00");
    }
    office.holiday(LocalDate.of(2031, 10, 1)).workday(LocalDate.of(2031, 9, 28), "09:00-18:00");
    wheel.calendars().put("office", office.build());

    Deadline approval =
        wheel.create(NewDeadline.of("approval-3").timeout(ofHours(4)).calendar("office"));
    assertThat(approval.dueAt())
        .isEqualTo(OffsetDateTime.parse("2031-01-06T14:00+08:00").toInstant());
  }

  @Test
  void aDigestGoesOutOnWeekdayMornings() {
    NewSchedule digest =
        NewSchedule.of("digest")
            .cron("0 9 * * MON-FRI")
            .zone(ZoneId.of("Europe/Berlin"))
            .topic("mail");
    List<Instant> nextThree = wheel.schedules().preview(digest, clock.instant(), 3);
    wheel.schedules().put(digest);
    wheel.schedules().put(NewSchedule.of("sync").every(ofMinutes(15)).misfire(Misfire.SKIP));
    clock.advance(ofHours(1));
    assertThat(nextThree).hasSize(3).startsWith(Instant.parse("2031-01-06T08:00:00Z"));
    assertThat(pushed).extracting(Event::key).containsExactly("sync", "sync", "sync", "sync");
  }

  private void openTicket() {
    wheel.create(
        NewDeadline.of("ticket-9")
            .timeout(ofHours(8))
            .reminders(ofHours(2), ofMinutes(15))
            .escalations(ofHours(1), ofHours(4)));
  }

  private void refund(Deadline order) {
    refunded.add(order);
  }

  /** The README's example, on the real clock. */
  static final class Readme {
    private Readme() {}

    public static void main(String[] arguments) throws InterruptedException {
      Path file = Path.of(arguments[0]);
      BlockingQueue<String> overdue = new LinkedBlockingQueue<>();
      try (Duewheel wheel =
          Duewheel.builder()
              .sqlite(file)
              .on(DEADLINE_EXPIRED, event -> overdue.put(event.key() + " " + event.unfinished()))
              .start()) {
        wheel.create(
            NewDeadline.of("instr-42")
                .timeout(ofSeconds(2))
                .subtask("survey", ofSeconds(2))
                .subtask("report", ofSeconds(1)));
        wheel.deadline("instr-42").finishSubtask("survey");
        System.out.println(overdue.take()); // instr-42 [report]
      }
    }
  }
}
