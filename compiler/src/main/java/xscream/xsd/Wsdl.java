package xscream.xsd;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.namespace.QName;

/** The parts of a WSDL 1.1 or 2.0 document that hold schemas or lead to them. */
final class Wsdl {
  static final String NAMESPACE = "http://schemas.xmlsoap.org/wsdl/";

  private static final Set<QName> ROOTS =
      Set.of(
          new QName(NAMESPACE, "definitions"),
          new QName("http://www.w3.org/ns/wsdl", "description"));

  private Wsdl() {}

  static boolean isRoot(Node node) {
    return ROOTS.contains(node.name());
  }

  /** Each as the root of a tree of its own, with the prefixes that the WSDL declares around it. */
  static List<Node> schemas(Node root) {
    return inTypes(root, "schema").map(Node::detached).toList();
  }

  /** The elements that give the location of another WSDL document, or of a schema. */
  static List<Node> links(Node root) {
    return Stream.of(
            parts(root, "import"),
            parts(root, "include"),
            inTypes(root, "import"),
            inTypes(root, "include"))
        .flatMap(links -> links)
        .filter(link -> link.targetLocation().isPresent())
        .toList();
  }

  /** What its types hold in another language, such as a draft of XML Schema. */
  static List<Node> foreignTypes(Node root) {
    return parts(root, "types")
        .flatMap(types -> types.children().stream())
        .filter(
            child -> child.kind().isEmpty() && !child.name().getLocalPart().equals("documentation"))
        .toList();
  }

  private static Stream<Node> inTypes(Node root, String kind) {
    return parts(root, "types").flatMap(types -> types.children(kind));
  }

  private static Stream<Node> parts(Node root, String local) {
    QName name = new QName(root.name().getNamespaceURI(), local);
    return root.children().stream().filter(child -> child.name().equals(name));
  }
}
