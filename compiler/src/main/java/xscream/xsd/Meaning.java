package xscream.xsd;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import xscream.schema.Name;

/**
 * What a definition says, apart from its prose, its prefixes and which defaults it spells out.
 * Definitions with equal meanings make equal components.
 */
record Meaning(String kind, Map<String, String> attributes, List<Meaning> children) {
  private static final Set<String> LITERALS = Set.of("value", "default", "fixed", "xpath");
  private static final Pattern PREFIX = Pattern.compile("([\\p{L}\\p{N}_.-]++):");

  private static final Map<String, String> DEFAULTS =
      Map.of(
          "minOccurs", "1",
          "maxOccurs", "1",
          "use", "optional",
          "nillable", "false",
          "abstract", "false",
          "processContents", "strict",
          "namespace", "##any",
          "form", "unqualified",
          "block", "",
          "final", "");

  static Meaning of(Node node, Document document) {
    Map<String, String> attributes = new TreeMap<>(inherited(node, document.root()));
    node.attributes().keySet().stream()
        .filter(name -> name.getNamespaceURI().isEmpty() && !name.getLocalPart().equals("id"))
        .forEach(
            name ->
                attributes.put(name.getLocalPart(), value(node, name.getLocalPart(), document)));
    DEFAULTS.forEach(attributes::remove);
    if (node.is("complexType")) {
      attributes.remove("mixed", "false");
    }
    return new Meaning(
        node.name().toString(),
        attributes,
        node.children().stream()
            .filter(child -> !child.is("annotation"))
            .map(child -> of(child, document))
            .toList());
  }

  /** The attributes that a node takes from the defaults of its document. */
  private static Map<String, String> inherited(Node node, Node root) {
    Map<String, String> attributes = new TreeMap<>();
    if (node.attribute("name").isPresent()) {
      if (!node.parent().orElseThrow().equals(root)) {
        root.attribute(node.kind() + "FormDefault").ifPresent(form -> attributes.put("form", form));
      }
      root.attribute("blockDefault").ifPresent(block -> attributes.put("block", block));
      root.attribute("finalDefault").ifPresent(barred -> attributes.put("final", barred));
    }
    return attributes;
  }

  private static String value(Node node, String attribute, Document document) {
    if (Node.REFERENCES.contains(attribute)) {
      boolean adopts = document.root().attribute("targetNamespace").isEmpty();
      return node.names(attribute).stream()
          .map(
              name ->
                  adopts && name.namespace().isEmpty()
                      ? new Name(document.namespace(), name.local())
                      : name)
          .toList()
          .toString();
    }
    if (!LITERALS.contains(attribute)) {
      return node.attribute(attribute).orElseThrow();
    }
    String text = node.literal(attribute).orElseThrow().text();
    return text
        + PREFIX
            .matcher(text)
            .results()
            .map(prefix -> node.namespaces().getOrDefault(prefix.group(1), ""))
            .toList();
  }
}
