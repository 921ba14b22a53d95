package xscream.xsd;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import xscream.schema.Location;
import xscream.schema.SchemaException;

/**
 * Applies xs:override, as Structures 4.2.5 does: the overridden document is copied with the new
 * definitions in the place of the old, and then included. They so take that document's defaults.
 * What it includes is overridden too.
 */
final class Overriding {
  private static final Set<String> KINDS =
      Set.of(
          "attribute",
          "attributeGroup",
          "complexType",
          "element",
          "group",
          "notation",
          "simpleType");

  private record Key(String kind, String name) {
    static Key of(Node node) {
      return new Key(node.kind(), node.attribute("name").orElse(""));
    }
  }

  /** Documents that override each other in a circle come back to a variant that has been made. */
  private record Variant(Document original, Set<Location> definitions) {}

  private final Map<Variant, Document> variants = new HashMap<>();
  private final Map<Document, Map<Key, Node>> applied = new HashMap<>();

  /** What stands in an xs:override makes no component itself. Only its copies do. */
  static boolean liesInOverride(Node node) {
    return node.parent()
        .filter(parent -> parent.is("override") || liesInOverride(parent))
        .isPresent();
  }

  /**
   * The document that an xs:include, xs:redefine or xs:override brings in, given the one that it
   * names.
   */
  Document resolve(Document from, Node reference, Document named) {
    Map<Key, Node> definitions = definitionsIn(reference);
    if (!reference.is("redefine")) {
      definitions.putAll(applied.getOrDefault(from, Map.of()));
    }
    if (definitions.isEmpty()) {
      return named;
    }
    Set<Location> places =
        definitions.values().stream().map(Node::location).collect(Collectors.toSet());
    return variants.computeIfAbsent(
        new Variant(named, places), unused -> variant(named, definitions));
  }

  /**
   * Leaves out each entry document that another one overrides, so that a whole folder can be named.
   * A family starts with its entry.
   */
  List<List<Document>> withoutOverridden(List<List<Document>> families) {
    List<List<Document>> kept = new ArrayList<>();
    for (List<Document> family : families) {
      if (kept.stream().noneMatch(earlier -> overrides(earlier, family.get(0)))) {
        kept.removeIf(earlier -> overrides(family, earlier.get(0)));
        kept.add(family);
      }
    }
    return kept;
  }

  private boolean overrides(List<Document> family, Document original) {
    return variants.entrySet().stream()
        .anyMatch(
            made -> made.getKey().original().equals(original) && family.contains(made.getValue()));
  }

  private static Map<Key, Node> definitionsIn(Node reference) {
    Map<Key, Node> definitions = new HashMap<>();
    for (Node child : reference.is("override") ? reference.children() : List.<Node>of()) {
      if (child.is("annotation")) {
        continue;
      }
      if (!KINDS.contains(child.kind()) || child.attribute("name").isEmpty()) {
        throw new SchemaException(
            child.location(), "an xs:override may hold only named definitions and declarations");
      }
      Node earlier = definitions.put(Key.of(child), child);
      if (earlier != null) {
        throw new SchemaException(
            child.location(),
            "'%s' is overridden twice, here and at %s"
                .formatted(Key.of(child).name(), earlier.location()));
      }
    }
    return definitions;
  }

  private Document variant(Document original, Map<Key, Node> definitions) {
    Node root = original.root().detached();
    Document variant = new Document(original.file(), original.namespace(), root);
    List<Node> replaceable =
        Stream.concat(Stream.of(root), root.children("redefine"))
            .flatMap(parent -> parent.children().stream())
            .toList();
    for (Node old : replaceable) {
      Node replacement = definitions.get(Key.of(old));
      if (replacement != null) {
        old.replaceWithCopyOf(replacement);
        shareImports(replacement, variant);
      }
    }
    applied.put(variant, definitions);
    return variant;
  }

  /** A definition goes on seeing the namespaces that its own document imports. */
  private static void shareImports(Node definition, Document variant) {
    Node home = definition.parent().flatMap(Node::parent).orElseThrow();
    for (Node wanted : home.children("import").toList()) {
      Optional<String> namespace = wanted.attribute("namespace");
      if (variant
          .root()
          .children("import")
          .noneMatch(own -> own.attribute("namespace").equals(namespace))) {
        variant
            .root()
            .prepend("import", namespace.map(uri -> Map.of("namespace", uri)).orElse(Map.of()));
      }
    }
  }
}
