package dev.duewheel.examples.instructions;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** Needs no setting for Duewheel: the starter finds the DataSource and makes its tables there. */
@SpringBootApplication
public class InstructionsApplication {
  public static void main(String[] arguments) {
    SpringApplication.run(InstructionsApplication.class, arguments);
  }
}
