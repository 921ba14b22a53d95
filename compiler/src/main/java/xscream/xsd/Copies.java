package xscream.xsd;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import xscream.schema.Name;
import xscream.schema.XsdVersion;

/**
 * Standards and services often ship their own copy of a common schema. A definition that equals an
 * earlier one is left out, so that the two are one.
 */
final class Copies {
  /** Two definitions of one name that cannot be made one. */
  record Conflict(Node earlier, Node later) {}

  private record Key(Name name, String space, boolean redefines) {}

  private record Definition(Document document, Node node) {
    Key key() {
      Name name = new Name(document.namespace(), node.attribute("name").orElseThrow());
      return new Key(name, Document.space(node), node.parent().orElseThrow().is("redefine"));
    }

    /** The schema for schemas describes the built-in types, in terms that no schema may use. */
    boolean isBuiltIn(XsdVersion version) {
      return key().space().equals("type") && BuiltinTypes.find(key().name(), version).isPresent();
    }

    boolean means(Definition other) {
      return Meaning.of(node, document).equals(Meaning.of(other.node, other.document));
    }
  }

  private final Map<Key, Definition> known = new HashMap<>();
  private final XsdVersion version;

  Copies(XsdVersion version) {
    this.version = version;
  }

  /** The first definition in these new documents that disagrees with one that is known. */
  Optional<Conflict> conflict(List<Document> family) {
    List<Definition> all = family.stream().flatMap(Copies::definitions).toList();
    // A redefinition needs the original in the very document that it names.
    List<Key> redefined =
        all.stream()
            .map(Definition::key)
            .filter(key -> key.redefines() && !known.containsKey(key))
            .map(key -> new Key(key.name(), key.space(), false))
            .toList();
    for (Definition later : all) {
      Definition earlier = known.get(later.key());
      if (earlier != null && (!earlier.means(later) || redefined.contains(later.key()))) {
        return Optional.of(new Conflict(earlier.node(), later.node()));
      }
    }
    return Optional.empty();
  }

  /**
   * Takes the copies out of new documents. Among documents that include each other, only a file of
   * the same name counts as a copy: anything else is the mistake that the specification forbids.
   */
  void merge(List<Document> family) {
    List<Document> merged = new ArrayList<>();
    for (Document document : family) {
      List<Definition> all = definitions(document).toList();
      for (Definition definition : all) {
        Definition earlier = known.get(definition.key());
        if (definition.isBuiltIn(version)
            || (earlier != null
                && earlier.means(definition)
                && (!merged.contains(earlier.document())
                    || isTwin(document, earlier.document())))) {
          definition.node().remove();
        }
      }
      all.forEach(definition -> known.putIfAbsent(definition.key(), definition));
      merged.add(document);
    }
  }

  private static boolean isTwin(Document first, Document second) {
    return first.file().map(Path::getFileName).equals(second.file().map(Path::getFileName));
  }

  private static Stream<Definition> definitions(Document document) {
    Node root = document.root();
    return Stream.concat(Stream.of(root), root.children("redefine"))
        .flatMap(parent -> parent.children().stream())
        .filter(node -> node.attribute("name").isPresent())
        .map(node -> new Definition(document, node));
  }
}
