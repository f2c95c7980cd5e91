package dev.duewheel.examples.instructions;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;

/** A part of an instruction, which is a subtask of its deadline. */
public class Step {
  @TableId(type = IdType.AUTO)
  @SuppressWarnings("NullAway.Init") // The database gives it.
  public Long id;

  public long instructionId;
  public String title = "";
  public boolean finished;
}
