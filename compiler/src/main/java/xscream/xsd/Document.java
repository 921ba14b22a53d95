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
 * @param file as the user would spell it; empty for a built-in one
 * @param namespace its target namespace, or the one that it takes on
 */
record Document(Optional<Path> file, String namespace, Node root) {
  Stream<Node> inclusions() {
    return root.children().stream()
        .filter(node -> Set.of("include", "redefine", "override").contains(node.kind()));
  }

  /** The namespace of element names without a prefix, in an XPath of this node. */
  String xpathDefaultNamespace(Node node) {
    String stated =
        node.attribute("xpathDefaultNamespace")
            .or(() -> root.attribute("xpathDefaultNamespace"))
            .orElse("##local");
    return switch (stated) {
      case "##local" -> "";
      case "##targetNamespace" -> namespace;
      case "##defaultNamespace" -> node.namespaces().getOrDefault("", "");
      default -> stated;
    };
  }

  /** Its global components in one symbol space: "type", or the kind of their nodes. */
  Stream<Name> globals(String space) {
    return root.children().stream()
        .filter(node -> space(node).equals(space))
        .flatMap(node -> node.attribute("name").stream())
        .map(local -> new Name(namespace, local));
  }

  static String space(Node node) {
    return switch (node.kind()) {
      case "simpleType", "complexType" -> "type";
      case "unique", "keyref" -> "key";
      default -> node.kind();
    };
  }
}
