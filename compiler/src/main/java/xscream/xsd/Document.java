package xscream.xsd;

import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import xscream.schema.Name;

/**
 * A schema document. One without a target namespace is a document of its own in each namespace that
 * includes it.
 *
 * @param file as the user would spell it; empty for the built-in xml.xsd
 * @param namespace its target namespace, or the one that it takes on
 */
record Document(Optional<Path> file, String namespace, Node root) {
  private static final Set<String> TYPES = Set.of("simpleType", "complexType");

  Stream<Node> inclusions() {
    return root.children().stream().filter(node -> node.is("include") || node.is("redefine"));
  }

  /** Its global components, each as its symbol space and name. */
  Stream<String> globals() {
    return root.children().stream()
        .flatMap(node -> node.attribute("name").map(name -> space(node) + " " + name).stream());
  }

  /** Its global components in one symbol space: "type", or the kind of their nodes. */
  Stream<Name> globals(String space) {
    return root.children().stream()
        .filter(node -> space(node).equals(space))
        .flatMap(node -> node.attribute("name").stream())
        .map(local -> new Name(namespace, local));
  }

  private static String space(Node node) {
    return TYPES.contains(node.kind()) ? "type" : node.kind();
  }
}
