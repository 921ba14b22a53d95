package xscream.xsd;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import xscream.schema.Name;
import xscream.schema.SchemaException;

/**
 * Refuses definitions that multiply when they are written out. Xerces writes them out in full, so
 * forty lines could otherwise ask it for a trillion particles.
 *
 * <p>A reference counts as the largest definition of its local name, since namespaces are not
 * settled before Xerces has run.
 */
final class Expansion {
  private static final long MOST_PARTS = 50_000;

  private record Key(String kind, String name) {}

  private final Map<Key, List<Node>> definitions;
  private final Map<Node, Long> sizes = new HashMap<>();

  private Expansion(List<Node> nodes) {
    definitions =
        nodes.stream()
            .filter(node -> isDefinition(node) && node.attribute("name").isPresent())
            .collect(
                Collectors.groupingBy(
                    node -> new Key(node.kind(), node.attribute("name").orElseThrow())));
  }

  static void check(List<Node> nodes) {
    Expansion expansion = new Expansion(nodes);
    nodes.stream().filter(Expansion::isDefinition).forEach(expansion::ofDefinition);
  }

  private static boolean isDefinition(Node node) {
    return node.is("complexType")
        || node.is("simpleType")
        || (node.is("group") && node.attribute("name").isPresent());
  }

  private long ofDefinition(Node definition) {
    Long known = sizes.putIfAbsent(definition, 0L); // A cycle is for Xerces to report.
    if (known != null) {
      return known;
    }
    long size = Math.max(1, ofChildren(definition));
    if (size > MOST_PARTS) {
      throw new SchemaException(
          definition.location(),
          "%s needs more than %d %s when it is written out"
              .formatted(
                  describe(definition),
                  MOST_PARTS,
                  definition.is("simpleType") ? "member types" : "particles"));
    }
    sizes.put(definition, size);
    return size;
  }

  private long ofChildren(Node node) {
    long size = 0;
    for (Node child : node.children()) {
      size += ofPart(child);
    }
    return size;
  }

  private long ofPart(Node node) {
    long once =
        switch (node.kind()) {
          case "element", "any" -> 1;
          case "sequence", "choice", "all", "complexContent" -> ofChildren(node);
          case "group" -> ofReferences(node, "ref", "group");
          case "extension" -> ofChildren(node) + ofReferences(node, "base", "complexType");
          case "restriction" -> ofChildren(node) + ofReferences(node, "base", "simpleType");
          case "union" -> ofChildren(node) + ofReferences(node, "memberTypes", "simpleType");
          case "simpleType" -> ofDefinition(node);
          default -> 0;
        };
    return Math.min(MOST_PARTS + 1, once * copies(node));
  }

  /** To check a counted particle for ambiguity, Xerces writes it twice. */
  private static long copies(Node particle) {
    return Counts.read(particle, "maxOccurs", 2).map(most -> Math.max(0, most)).orElse(1L);
  }

  private long ofReferences(Node node, String attribute, String kind) {
    long total = 0;
    for (Name name : node.names(attribute)) {
      long largest = 0;
      for (Node definition : definitions.getOrDefault(new Key(kind, name.local()), List.of())) {
        largest = Math.max(largest, ofDefinition(definition));
      }
      total += largest;
    }
    return total;
  }

  private static String describe(Node definition) {
    Node named =
        Stream.iterate(Optional.of(definition), Optional::isPresent, at -> at.get().parent())
            .flatMap(Optional::stream)
            .filter(node -> node.attribute("name").isPresent())
            .findFirst()
            .orElse(definition);
    return (named.equals(definition) ? "the " : "the type in the ")
        + named.kind()
        + named.attribute("name").map(name -> " '" + name + "'").orElse("");
  }
}
