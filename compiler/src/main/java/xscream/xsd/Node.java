package xscream.xsd;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;
import xscream.schema.Literal;
import xscream.schema.Location;
import xscream.schema.Name;

/** An XML element of a schema document. It changes only while the documents are collected. */
final class Node {
  /** The attributes that refer to components by name. */
  static final List<String> REFERENCES =
      List.of("type", "base", "ref", "itemType", "memberTypes", "substitutionGroup", "refer");

  private static final Pattern WHITE_SPACE = Pattern.compile("\\s+");

  private final @Nullable Node parent;
  private final QName name;
  private Map<QName, String> attributes;
  private final Map<String, String> namespaces;
  private final Location location;
  private final List<Node> children = new ArrayList<>();
  private String text = "";

  /** Makes a node, as the last child of its parent. */
  Node(
      @Nullable Node parent,
      QName name,
      Map<QName, String> attributes,
      Map<String, String> namespaces,
      Location location) {
    this.parent = parent;
    this.name = name;
    this.attributes = attributes;
    this.namespaces = namespaces;
    this.location = location;
    if (parent != null) {
      parent.children.add(this);
    }
  }

  Optional<Node> parent() {
    return Optional.ofNullable(parent);
  }

  /** A copy of this subtree that has no parent. */
  Node detached() {
    return copyUnder(null);
  }

  private Node copyUnder(@Nullable Node newParent) {
    Node copy = new Node(newParent, name, attributes, namespaces, location);
    copy.text = text;
    children.forEach(child -> child.copyUnder(copy));
    return copy;
  }

  /** Adds an element of XML Schema as the first child after any annotation, at this one's place. */
  Node prepend(String kind, Map<String, String> values) {
    int index = !children.isEmpty() && children.get(0).is("annotation") ? 1 : 0;
    Node child =
        new Node(this, new QName(Name.XSD, kind, name.getPrefix()), Map.of(), namespaces, location);
    new TreeMap<>(values).forEach(child::setAttribute);
    children.add(index, children.remove(children.size() - 1));
    return child;
  }

  /**
   * Puts a copy of any subtree in this node's place. The copy keeps its own prefixes and locations.
   */
  void replaceWithCopyOf(Node other) {
    Node holder = parent().orElseThrow();
    Node copy = other.copyUnder(holder);
    holder.children.remove(copy);
    holder.children.set(holder.children.indexOf(this), copy);
  }

  /** Adds a copy of this subtree as its last sibling. */
  Node duplicate() {
    return copyUnder(parent().orElseThrow());
  }

  /** Adds an element of XML Schema with a reference, as the last child. */
  void appendReference(String kind, Name target) {
    Map<String, String> scope = new TreeMap<>(namespaces);
    String prefix = target.namespace().isEmpty() ? "" : "xscream.target";
    scope.put(prefix, target.namespace());
    String written = prefix.isEmpty() ? target.local() : prefix + ":" + target.local();
    new Node(this, new QName(Name.XSD, kind, name.getPrefix()), Map.of(), scope, location)
        .setAttribute("ref", written);
  }

  /** Takes this node out of its parent. */
  void remove() {
    parent().orElseThrow().children.remove(this);
  }

  void setAttribute(String local, String value) {
    Map<QName, String> changed = new LinkedHashMap<>(attributes);
    changed.put(new QName(local), value);
    attributes = Collections.unmodifiableMap(changed);
  }

  QName name() {
    return name;
  }

  /** The local name of an element of XML Schema, and empty for any other. */
  String kind() {
    return name.getNamespaceURI().equals(Name.XSD) ? name.getLocalPart() : "";
  }

  boolean is(String kind) {
    return kind().equals(kind);
  }

  Map<QName, String> attributes() {
    return attributes;
  }

  /** An unqualified attribute, without the white space around it. */
  Optional<String> attribute(String local) {
    return Optional.ofNullable(attributes.get(new QName(local))).map(String::trim);
  }

  /** Where an include, redefinition or import points, in XML Schema or in WSDL. */
  Optional<String> targetLocation() {
    return attribute(kind().isEmpty() ? "location" : "schemaLocation");
  }

  /** An unqualified attribute, exactly as it is spelled. */
  Optional<Literal> literal(String local) {
    return Optional.ofNullable(attributes.get(new QName(local)))
        .map(value -> new Literal(value, namespaces, location));
  }

  /** The QNames that an attribute lists. An unbound prefix gives no namespace. */
  List<Name> names(String local) {
    return attribute(local).map(list -> expand(list, namespaces)).orElse(List.of());
  }

  static List<Name> expand(String list, Map<String, String> namespaces) {
    List<Name> names = new ArrayList<>();
    for (String qualified : WHITE_SPACE.split(list.trim(), -1)) {
      int colon = qualified.indexOf(':');
      String prefix = qualified.substring(0, Math.max(0, colon));
      if (!qualified.isEmpty()) {
        names.add(new Name(namespaces.getOrDefault(prefix, ""), qualified.substring(colon + 1)));
      }
    }
    return names;
  }

  /** The bindings in scope. A node that declares none shares its parent's map. */
  Map<String, String> namespaces() {
    return namespaces;
  }

  Location location() {
    return location;
  }

  List<Node> children() {
    return Collections.unmodifiableList(children);
  }

  Stream<Node> children(String kind) {
    return children.stream().filter(child -> child.is(kind));
  }

  Optional<Node> child(String kind) {
    return children(kind).findFirst();
  }

  /** This node and all below it, in document order. */
  List<Node> subtree() {
    List<Node> nodes = new ArrayList<>();
    collect(nodes);
    return nodes;
  }

  private void collect(List<Node> nodes) {
    nodes.add(this);
    children.forEach(child -> child.collect(nodes));
  }

  /** Its character data, trimmed. That of an xs:documentation includes the text of any markup. */
  String text() {
    return text;
  }

  void setText(String text) {
    this.text = text;
  }

  /** The text of its xs:documentation elements, one paragraph each. */
  String documentation() {
    return children("annotation")
        .flatMap(annotation -> annotation.children("documentation"))
        .map(Node::text)
        .filter(paragraph -> !paragraph.isEmpty())
        .collect(Collectors.joining("\n\n"));
  }
}
