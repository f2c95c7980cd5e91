package dev.duewheel.server.api;

import dev.duewheel.Command;
import dev.duewheel.Duewheel;
import dev.duewheel.InvalidInputException;
import dev.duewheel.internal.format.Text;
import dev.duewheel.server.http.Call;
import dev.duewheel.server.http.Endpoint;
import dev.duewheel.server.http.Router;
import dev.duewheel.server.json.JsonObject;
import dev.duewheel.server.json.Words;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The commands on one deadline. None holds a thread while it waits, so many share one commit. */
public final class CommandRoutes {
  private static final String DEADLINE = "/v1/deadlines/{key}";
  private static final String SUBTASK = DEADLINE + "/subtasks/{subtask}";
  private static final List<String> CREATE_FIELDS = Operation.CREATE.fields("key");
  private static final List<Operation> WITH_OWN_PATH =
      List.of(
          Operation.COMPLETE,
          Operation.CANCEL,
          Operation.PAUSE,
          Operation.RESUME,
          Operation.ACKNOWLEDGE,
          Operation.EXTEND,
          Operation.RESCHEDULE);
  private static final Pattern VERSION = Pattern.compile("(?:W/)?(\"?)(\\d{1,18})\\1");

  private final Duewheel wheel;

  public CommandRoutes(Duewheel wheel) {
    this.wheel = wheel;
  }

  public void addTo(Router router) {
    add(router.post("/v1/deadlines"), CommandRoutes::create);
    add(router.post(DEADLINE + "/subtasks"), CommandRoutes::addSubtask);
    addOnSubtask(router.post(SUBTASK + "/finish"), Command::finishSubtask);
    addOnSubtask(router.post(SUBTASK + "/reopen"), Command::reopenSubtask);
    addOnSubtask(router.delete(SUBTASK), Command::removeSubtask);
    for (Operation operation : WITH_OWN_PATH) {
      List<String> fields = operation.fields();
      add(
          router.post(DEADLINE + "/" + Words.of(operation)),
          call -> operation.read(call.path("key"), call.json().only(fields)));
    }
  }

  private void addOnSubtask(Endpoint endpoint, BiFunction<String, String, Command> command) {
    add(endpoint, call -> command.apply(call.withoutBody().path("key"), call.path("subtask")));
  }

  private void add(Endpoint endpoint, Function<Call, Command> reader) {
    endpoint
        .conditional()
        .async(
            call ->
                wheel
                    .executeAsync(withHeaders(reader.apply(call), call))
                    .thenApply(
                        result ->
                            DeadlineRoutes.reply(result.created() ? 201 : 200, result.deadline())));
  }

  private static Command create(Call call) {
    if (call.header("If-Match").orElse("").equals("*")) {
      throw new InvalidInputException("If-Match", "a create takes a version, not \"*\"");
    }
    JsonObject body = call.json().only(CREATE_FIELDS);
    return Operation.CREATE.read(body.get("key").text(), body);
  }

  private static Command addSubtask(Call call) {
    JsonObject body = call.json().only(Operation.SUBTASK_FIELDS);
    return Command.addSubtask(
        call.path("key"),
        Text.requireKey("key", body.get("key").text()),
        Operation.allowance(body));
  }

  private static Command withHeaders(Command command, Call call) {
    Command versioned =
        call.header("If-Match")
            .filter(tag -> !tag.equals("*"))
            .map(tag -> command.ifVersion(version(tag)))
            .orElse(command);
    return call.header("Idempotency-Key")
        .map(key -> versioned.idempotencyKey(Text.requireKey("Idempotency-Key", unquote(key))))
        .orElse(versioned);
  }

  /** Takes a weak tag too, since a compressing proxy weakens the one that it passes on. */
  private static long version(String tag) {
    Matcher version = VERSION.matcher(tag);
    if (!version.matches()) {
      throw new InvalidInputException(
          "If-Match", Text.quote(tag) + " is not one ETag of a deadline, such as \"3\"");
    }
    return Long.parseLong(version.group(2));
  }

  private static String unquote(String text) {
    return text.length() > 1 && text.startsWith("\"") && text.endsWith("\"")
        ? text.substring(1, text.length() - 1)
        : text;
  }
}
