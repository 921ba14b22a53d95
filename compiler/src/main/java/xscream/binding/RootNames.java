package xscream.binding;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import xscream.schema.Element;
import xscream.schema.Name;
import xscream.schema.NearNames;
import xscream.schema.UsageException;

/** Finds the elements that --root names. */
final class RootNames {
  private static final int MOST_LISTED = 10;

  private RootNames() {}

  static List<Element> find(List<Element> globals, List<String> names) {
    return names.stream().map(name -> find(globals, name)).toList();
  }

  /** A command line binds no prefix, so the local name must be enough without the namespace. */
  private static Element find(List<Element> globals, String name) {
    Predicate<Name> named =
        name.startsWith("{")
            ? found -> name.equals("{" + found.namespace() + "}" + found.local())
            : found -> found.local().equals(name.substring(name.indexOf(':') + 1));
    List<Element> matches = globals.stream().filter(element -> named.test(element.name())).toList();
    if (matches.size() > 1) {
      throw new UsageException("--root " + name + " is ambiguous; write one of " + list(matches));
    }
    if (matches.isEmpty()) {
      throw new UsageException(
          "--root "
              + name
              + " names no global element; the schema has "
              + (globals.isEmpty() ? "none" : list(globals))
              + NearNames.hint(
                  name.replaceFirst(".*[:}]", ""),
                  globals.stream().map(element -> element.name().local()).toList()));
    }
    return matches.get(0);
  }

  private static String list(List<Element> elements) {
    return elements.stream()
            .limit(MOST_LISTED)
            .map(element -> element.name().toString())
            .collect(Collectors.joining(", "))
        + (elements.size() > MOST_LISTED
            ? " and " + (elements.size() - MOST_LISTED) + " more"
            : "");
  }
}
