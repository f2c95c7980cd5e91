package dev.duewheel.examples.instructions;

import dev.duewheel.ConflictException;
import dev.duewheel.DuewheelException;
import dev.duewheel.InvalidInputException;
import dev.duewheel.NotFoundException;
import java.time.Duration;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/instructions")
class InstructionController {
  private final Instructions instructions;

  InstructionController(Instructions instructions) {
    this.instructions = instructions;
  }

  @PostMapping
  long issue(@RequestParam String title, @RequestParam int minutes) {
    return instructions.issue(title, Duration.ofMinutes(minutes));
  }

  @PostMapping("/{id}/steps")
  long addStep(@PathVariable long id, @RequestParam String title, @RequestParam int minutes) {
    return instructions.addStep(id, title, Duration.ofMinutes(minutes));
  }

  @PostMapping("/{id}/steps/{stepId}/finish")
  void finishStep(@PathVariable long id, @PathVariable long stepId) {
    instructions.finishStep(id, stepId);
  }

  @GetMapping("/{id}")
  Instructions.Progress progress(@PathVariable long id) {
    return instructions.progress(id);
  }

  @ExceptionHandler
  ProblemDetail refused(DuewheelException e) {
    HttpStatus status = HttpStatus.SERVICE_UNAVAILABLE;
    if (e instanceof InvalidInputException) {
      status = HttpStatus.BAD_REQUEST;
    } else if (e instanceof NotFoundException) {
      status = HttpStatus.NOT_FOUND;
    } else if (e instanceof ConflictException) {
      status = HttpStatus.CONFLICT;
    }
    return ProblemDetail.forStatusAndDetail(status, e.getMessage());
  }
}
