package xscream.xsd;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.xerces.xs.XSAnnotation;
import org.apache.xerces.xs.XSObjectList;
import org.xml.sax.helpers.AttributesImpl;
import xscream.schema.XpathExpression;

/**
 * Numbers all nodes in document order, to find the way back from Xerces to the source.
 *
 * <p>Xerces' components have no location, but their annotations keep foreign attributes. So each
 * node that makes a component carries its number in one.
 */
final class Stamps {
  static final String NAMESPACE = "urn:xscream:stamp";
  static final String PREFIX = "xscream.stamp";

  private static final String ATTRIBUTE = PREFIX + ":node";
  private static final Set<String> COMPONENTS =
      Set.of(
          "all",
          "any",
          "attribute",
          "choice",
          "complexType",
          "element",
          "group",
          "notation",
          "sequence",
          "simpleType");

  private record Entry(int number, Document document) {}

  private final List<Node> nodes = new ArrayList<>();
  private final Map<Node, Entry> entries = new HashMap<>();

  Stamps(List<Document> documents) {
    for (Document document : documents) {
      for (Node node : document.root().subtree()) {
        nodes.add(node);
        entries.put(node, new Entry(nodes.size(), document));
      }
    }
  }

  List<Node> nodes() {
    return nodes;
  }

  /** Counts from 1. */
  int number(Node node) {
    return Objects.requireNonNull(entries.get(node)).number();
  }

  Document document(Node node) {
    return Objects.requireNonNull(entries.get(node)).document();
  }

  /** The XPath that an attribute of a node holds. */
  Optional<XpathExpression> xpath(Node node, String attribute) {
    return node.literal(attribute)
        .map(text -> new XpathExpression(text, document(node).xpathDefaultNamespace(node)));
  }

  Optional<Node> node(int number) {
    return number >= 1 && number <= nodes.size()
        ? Optional.of(nodes.get(number - 1))
        : Optional.empty();
  }

  void stamp(Node node, AttributesImpl attributes) {
    if (COMPONENTS.contains(node.kind())) {
      attributes.addAttribute(NAMESPACE, "node", ATTRIBUTE, "CDATA", String.valueOf(number(node)));
    }
  }

  /**
   * The node of the component with these annotations. Components that Xerces makes up have none.
   */
  Optional<Node> source(XSObjectList annotations) {
    String marker = ATTRIBUTE + "=\"";
    for (int i = 0; i < annotations.getLength(); i++) {
      String text = ((XSAnnotation) annotations.item(i)).getAnnotationString();
      int found = text.indexOf(marker);
      if (found >= 0) {
        int start = found + marker.length();
        return node(Integer.parseInt(text, start, text.indexOf('"', start), 10));
      }
    }
    return Optional.empty();
  }
}
