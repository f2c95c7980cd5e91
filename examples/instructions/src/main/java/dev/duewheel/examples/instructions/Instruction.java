package dev.duewheel.examples.instructions;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;

/** A row of the application's own table. It holds no times: those are the deadline's. */
public class Instruction {
  public enum Status {
    OPEN,
    DONE,
    OVERDUE
  }

  @TableId(type = IdType.AUTO)
  @SuppressWarnings("NullAway.Init") // The database gives it.
  public Long id;

  public String title = "";
  public Status status = Status.OPEN;
}
