package dev.duewheel.examples.instructions;

import static dev.duewheel.EventType.DEADLINE_COMPLETED;
import static dev.duewheel.EventType.DEADLINE_EXPIRED;

import com.baomidou.mybatisplus.core.conditions.update.UpdateWrapper;
import dev.duewheel.Duewheel;
import dev.duewheel.Event;
import dev.duewheel.NewDeadline;
import dev.duewheel.examples.instructions.Instruction.Status;
import dev.duewheel.spring.DuewheelListener;
import java.time.Duration;
import java.time.Instant;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** An instruction is overdue when its time, and what its unfinished steps buy, has run out. */
@Service
class Instructions {
  record Progress(String title, Status status, int openSteps, Instant expiresAt) {}

  private final Duewheel wheel;
  private final InstructionMapper instructions;
  private final StepMapper steps;

  Instructions(Duewheel wheel, InstructionMapper instructions, StepMapper steps) {
    this.wheel = wheel;
    this.instructions = instructions;
    this.steps = steps;
  }

  @Transactional
  public long issue(String title, Duration timeout) {
    Instruction row = new Instruction();
    row.title = title;
    instructions.insert(row);
    wheel.create(NewDeadline.of(key(row.id)).timeout(timeout).completeWhenDone(true));
    return row.id;
  }

  /** If the instruction is closed, the command throws, and the new row is rolled back. */
  @Transactional
  public long addStep(long id, String title, Duration allowance) {
    Step row = new Step();
    row.instructionId = id;
    row.title = title;
    steps.insert(row);
    wheel.deadline(key(id)).addSubtask(key(row.id), allowance);
    return row.id;
  }

  @Transactional
  public void finishStep(long id, long stepId) {
    wheel.deadline(key(id)).finishSubtask(key(stepId));
    steps.update(new UpdateWrapper<Step>().set("finished", true).eq("id", stepId));
  }

  /** An event may come twice, and this update is safe to repeat. */
  @DuewheelListener(types = {DEADLINE_EXPIRED, DEADLINE_COMPLETED})
  public void closed(Event event) {
    Status status = event.type() == DEADLINE_EXPIRED ? Status.OVERDUE : Status.DONE;
    instructions.update(
        new UpdateWrapper<Instruction>().set("status", status).eq("id", Long.valueOf(event.key())));
  }

  public Progress progress(long id) {
    var deadline = wheel.deadline(key(id)).get();
    Instruction row = instructions.selectById(id);
    return new Progress(row.title, row.status, deadline.openSubtasks(), deadline.expiresAt());
  }

  /** The keys are the rows' ids, as they are after an import of the old timeout tables. */
  private static String key(long id) {
    return Long.toString(id);
  }
}
