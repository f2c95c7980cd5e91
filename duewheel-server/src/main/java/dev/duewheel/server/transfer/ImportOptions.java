package dev.duewheel.server.transfer;

import dev.duewheel.DeadlineState;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about the files.
 *
 * @param topic for the rows that name none
 * @param statuses what a legacy {@code biz_status} stands for, where it is not the default
 */
public record ImportOptions(
    Path file,
    @Nullable Path subtasks,
    @Nullable Charset encoding,
    @Nullable ZoneId zone,
    @Nullable DateOrder dateOrder,
    @Nullable String topic,
    Map<String, DeadlineState> statuses,
    List<String> ignoredColumns,
    boolean keepExisting,
    boolean dryRun) {
  /** How a date that ends in its year begins. */
  public enum DateOrder {
    DMY,
    MDY
  }
}
