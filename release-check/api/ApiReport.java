import java.io.File;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/**
 * Prints the breaks in one library's japicmp report, for bin/check-api. japicmp alone cannot allow
 * a new method in some interfaces and forbid it in others.
 */
final class ApiReport {
  /**
   * The types whose interfaces users do not implement: those of core but three, and sealed ones.
   */
  private static final Pattern MAY_GROW =
      Pattern.compile(
          "dev\\.duewheel\\.((?!(Target|EventHandler|EngineListener)$)\\w+"
              + "|timer\\.(TimerHandle|TimingWheel\\$Handle))");

  private static final Set<String> GROWTH =
      Set.of("METHOD_ADDED_TO_INTERFACE", "METHOD_ABSTRACT_ADDED_IN_IMPLEMENTED_INTERFACE");
  private static final Set<String> MEMBERS = Set.of("class", "method", "constructor", "field");

  private ApiReport() {}

  public static void main(String[] arguments) throws Exception {
    Element report =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new File(arguments[1]))
            .getDocumentElement();
    Set<String> breaks = new TreeSet<>();
    all(report, "class")
        .forEach(
            type -> {
              String name = type.getAttribute("fullyQualifiedName");
              all(type, "compatibilityChange")
                  .filter(change -> isBreak(name, change))
                  .forEach(change -> breaks.add(describe(name, change)));
            });
    System.out.println(arguments[0] + (breaks.isEmpty() ? ": compatible" : ": BROKEN"));
    breaks.forEach(line -> System.out.println("  " + line));
    System.exit(breaks.isEmpty() ? 0 : 1);
  }

  private static boolean isBreak(String type, Element change) {
    boolean allowed =
        GROWTH.contains(change.getAttribute("type")) && MAY_GROW.matcher(type).matches();
    return !allowed && (breaksBinaries(change) || !holds(change, "sourceCompatible"));
  }

  private static String describe(String type, Element change) {
    Element member = change;
    while (!MEMBERS.contains(member.getTagName())) {
      member = (Element) member.getParentNode();
    }
    String parameters =
        all(member, "parameter")
            .map(parameter -> parameter.getAttribute("type").replaceFirst(".*\\.", ""))
            .collect(Collectors.joining(", ", "(", ")"));
    String where =
        switch (member.getTagName()) {
          case "class" -> type;
          case "field" -> type + "." + member.getAttribute("name");
          default -> type + "." + member.getAttribute("name") + parameters;
        };
    String kind = breaksBinaries(change) ? "binary" : "source";
    return where + ": " + change.getAttribute("type") + " (" + kind + ")";
  }

  private static boolean breaksBinaries(Element change) {
    return !holds(change, "binaryCompatible");
  }

  private static boolean holds(Element change, String attribute) {
    return change.getAttribute(attribute).equals("true");
  }

  private static Stream<Element> all(Element parent, String tag) {
    NodeList nodes = parent.getElementsByTagName(tag);
    return IntStream.range(0, nodes.getLength()).mapToObj(i -> (Element) nodes.item(i));
  }
}
