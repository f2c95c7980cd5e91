package dev.duewheel.testsupport;

import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** What a module offers to other programs: its visible types outside {@code internal} packages. */
public final class PublicApi {
  private static final String INTERNAL = ".internal.";

  private final List<Class<?>> types = new ArrayList<>();

  private PublicApi() {}

  /** Reads the folder or jar that a class came from. */
  public static PublicApi ofModuleWith(Class<?> member)
      throws IOException, URISyntaxException, ClassNotFoundException {
    Path source = Path.of(member.getProtectionDomain().getCodeSource().getLocation().toURI());
    PublicApi api = new PublicApi();
    try (FileSystem jar = Files.isDirectory(source) ? null : FileSystems.newFileSystem(source)) {
      for (String name : classNames(jar == null ? source : jar.getPath("/"))) {
        Class<?> type = Class.forName(name, false, member.getClassLoader());
        if (isVisible(type)) {
          api.types.add(type);
        }
      }
    }
    return api;
  }

  /** Returns the simple names of the types. */
  public List<String> typeNames() {
    return types.stream().map(Class::getSimpleName).toList();
  }

  /** Returns the signatures and supertypes that name a type of an {@code internal} package. */
  public List<String> leaks() {
    return types.stream()
        .flatMap(PublicApi::signatures)
        .filter(signature -> signature.contains(INTERNAL))
        .toList();
  }

  private static List<String> classNames(Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      return files
          .map(
              file ->
                  root.relativize(file)
                      .toString()
                      .replace(root.getFileSystem().getSeparator(), "."))
          .filter(
              name ->
                  name.endsWith(".class")
                      && !name.endsWith("-info.class")
                      && !name.contains(INTERNAL))
          .map(name -> name.substring(0, name.length() - ".class".length()))
          .sorted()
          .toList();
    }
  }

  private static Stream<String> signatures(Class<?> type) {
    List<String> all = new ArrayList<>();
    all.add(
        type.toGenericString()
            + " extends "
            + type.getGenericSuperclass()
            + " implements "
            + Arrays.toString(type.getGenericInterfaces()));
    Stream.<Executable>concat(
            Stream.of(type.getDeclaredConstructors()), Stream.of(type.getDeclaredMethods()))
        .filter(member -> isVisible(member.getModifiers()))
        .forEach(member -> all.add(member.toGenericString()));
    Stream.of(type.getDeclaredFields())
        .filter(field -> isVisible(field.getModifiers()))
        .forEach(field -> all.add(field.toGenericString()));
    return all.stream();
  }

  private static boolean isVisible(Class<?> type) {
    Class<?> outer = type.getEnclosingClass();
    return isVisible(type.getModifiers()) && (outer == null || isVisible(outer));
  }

  private static boolean isVisible(int modifiers) {
    return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
  }
}
