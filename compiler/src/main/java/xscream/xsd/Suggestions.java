package xscream.xsd;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import xscream.schema.Name;
import xscream.schema.NearNames;

/** Guesses why a reference to a component leads nowhere. */
final class Suggestions {
  private Suggestions() {}

  /**
   * The ending of the message, which may be empty.
   *
   * @param written the QName, as an attribute of {@code node} spells it
   */
  static String forReference(DocumentSet set, Node node, String written) {
    List<Name> expanded = Node.expand(written, node.namespaces());
    if (expanded.size() != 1) {
      return "";
    }
    Name wanted = expanded.get(0);
    List<Name> known = known(set, space(node, written));
    if (known.contains(wanted)) {
      return "";
    }
    if (isBuiltIn(set, wanted.namespace()) && node.attribute("ref").isPresent()) {
      return misspelled(wanted, known, written)
          .orElse(
              "; only a part of '"
                  + wanted.namespace()
                  + "' is built in: give its schema on the command line");
    }
    return inOtherNamespace(wanted, known, node)
        .or(() -> misspelled(wanted, known, written))
        .orElseGet(() -> unread(set, wanted.namespace()));
  }

  private static boolean isBuiltIn(DocumentSet set, String namespace) {
    return set.heads().getOrDefault(namespace, List.of()).stream()
        .anyMatch(head -> head.file().isEmpty());
  }

  private static String space(Node node, String written) {
    boolean namesOwnKind =
        node.attribute("ref").or(() -> node.attribute("substitutionGroup")).stream()
            .anyMatch(written::equals);
    return namesOwnKind ? node.kind() : "type";
  }

  private static List<Name> known(DocumentSet set, String space) {
    return Stream.concat(
            set.documents().stream().flatMap(document -> document.globals(space)),
            BuiltinTypes.of(set.version()).stream()
                .filter(type -> space.equals("type"))
                .flatMap(type -> type.name().stream()))
        .toList();
  }

  private static Optional<String> inOtherNamespace(Name wanted, List<Name> known, Node node) {
    return known.stream()
        .filter(name -> name.local().equals(wanted.local()))
        .findFirst()
        .map(name -> offer(name, node));
  }

  private static String offer(Name name, Node node) {
    if (name.namespace().isEmpty()) {
      return "; there is one in no namespace";
    }
    return node.namespaces().entrySet().stream()
        .filter(binding -> binding.getValue().equals(name.namespace()))
        .map(binding -> binding.getKey().isEmpty() ? "" : binding.getKey() + ":")
        .sorted()
        .findFirst()
        .map(prefix -> "; did you mean '" + prefix + name.local() + "'?")
        .orElse("; there is one in '" + name.namespace() + "', which has no prefix here");
  }

  private static Optional<String> misspelled(Name wanted, List<Name> known, String written) {
    List<String> neighbours =
        known.stream()
            .filter(name -> name.namespace().equals(wanted.namespace()))
            .map(Name::local)
            .toList();
    String prefix = written.substring(0, written.indexOf(':') + 1);
    return NearNames.nearest(wanted.local(), neighbours)
        .map(local -> "; did you mean '" + prefix + local + "'?");
  }

  private static String unread(DocumentSet set, String namespace) {
    if (namespace.isEmpty() || namespace.equals(Name.XSD) || set.heads().containsKey(namespace)) {
      return "";
    }
    return NearNames.nearest(namespace, set.heads().keySet())
        .map(
            near ->
                "; its namespace is '" + namespace + "', but that of a schema is '" + near + "'")
        .orElse(
            "; no schema for '"
                + namespace
                + "' was read: give its file as the import's schemaLocation, or on the command line");
  }
}
