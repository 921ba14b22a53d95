package xscream.xsd;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import javax.xml.namespace.QName;
import xscream.schema.Name;
import xscream.schema.SchemaException.Problem;

/** Rewrites what the tools of web services publish into the XML Schema that they mean. */
final class Dialects {
  private static final Name SOAP_ARRAY = new Name(BuiltinDocuments.SOAP_ENCODING, "Array");
  private static final QName ARRAY_TYPE = new QName(Wsdl.NAMESPACE, "arrayType");
  private static final Name SCHEMA = new Name(Name.XSD, "schema");
  private static final Set<String> PARTICLES = Set.of("sequence", "choice", "all", "group");

  private final Consumer<Problem> warnings;

  Dialects(Consumer<Problem> warnings) {
    this.warnings = warnings;
  }

  /** The first node that refers to each namespace, unless for a built-in type. */
  static Map<String, Node> references(Document document) {
    Map<String, Node> first = new TreeMap<>();
    for (Node node : document.root().subtree()) {
      for (String attribute : Node.REFERENCES) {
        for (Name name : node.names(attribute)) {
          if (!name.namespace().equals(Name.XSD) || attribute.equals("ref")) {
            first.putIfAbsent(name.namespace(), node);
          }
        }
      }
    }
    return first;
  }

  /** Lets a schema see namespaces that it uses and does not import, if they are at hand. */
  void addImports(Document document, Map<String, Node> references, Set<String> atHand) {
    Node root = document.root();
    List<String> imported =
        root.children("import").map(node -> node.attribute("namespace").orElse("")).toList();
    references.forEach(
        (namespace, user) -> {
          if (atHand.contains(namespace)
              && !namespace.equals(document.namespace())
              && !imported.contains(namespace)) {
            root.prepend("import", namespace.isEmpty() ? Map.of() : Map.of("namespace", namespace));
            if (!namespace.equals(Name.XSD)) {
              warnings.accept(
                  new Problem(
                      user.location(),
                      "this schema uses '" + namespace + "' without an xs:import; one is assumed"));
            }
          }
        });
  }

  void rewrite(Document document) {
    for (Node node : document.root().subtree()) {
      if (node.is("restriction") && node.names("base").contains(SOAP_ARRAY)) {
        allowItems(node);
      } else if (node.is("sequence")) {
        allowDataSet(node);
      }
    }
  }

  /** WSDL 1.1 names an array's items in an attribute alone, which to XML Schema means none. */
  private static void allowItems(Node restriction) {
    List<Node> parts = restriction.children();
    if (parts.stream().anyMatch(part -> part.attributes().containsKey(ARRAY_TYPE))
        && parts.stream().noneMatch(part -> PARTICLES.contains(part.kind()))) {
      restriction
          .prepend("sequence", Map.of())
          .prepend(
              "any", Map.of("minOccurs", "0", "maxOccurs", "unbounded", "processContents", "lax"));
    }
  }

  /** The data of a DataSet is declared by the schema before it, so no strict wildcard takes it. */
  private void allowDataSet(Node sequence) {
    List<Node> parts = sequence.children();
    if (parts.size() == 2
        && parts.get(0).names("ref").contains(SCHEMA)
        && parts.get(1).is("any")
        && parts.get(1).attribute("processContents").isEmpty()) {
      parts.get(1).setAttribute("processContents", "lax");
      warnings.accept(
          new Problem(
              sequence.location(),
              "this is a DataSet of .NET: its data is kept, but not checked against the schema that comes with it"));
    }
  }
}
