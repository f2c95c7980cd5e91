package dev.duewheel.timer;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses MODULE = new ClassFileImporter().importPath("target/classes");

  @Test
  void allButTheNettyAdapterNeedsOnlyTheJdk() {
    classes()
        .that()
        .resideOutsideOfPackage("dev.duewheel.timer.netty")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "java.lang..",
            "java.time..",
            "java.util",
            "java.util.concurrent..",
            "java.util.function",
            "java.util.stream",
            "org.jspecify.annotations",
            "dev.duewheel.timer",
            "dev.duewheel.timer.internal")
        .check(MODULE);
  }

  @Test
  void everyClassIsUnderTheModulesName() {
    classes().should().resideInAPackage("dev.duewheel.timer..").check(MODULE);
  }
}
