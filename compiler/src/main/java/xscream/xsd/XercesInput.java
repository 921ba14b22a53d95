package xscream.xsd;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.xml.namespace.QName;
import org.apache.xerces.util.SAXInputSource;
import org.apache.xerces.xni.XMLResourceIdentifier;
import org.apache.xerces.xni.parser.XMLEntityResolver;
import org.apache.xerces.xni.parser.XMLInputSource;
import org.xml.sax.ContentHandler;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.AttributesImpl;
import org.xml.sax.helpers.LocatorImpl;
import org.xml.sax.helpers.XMLFilterImpl;
import xscream.schema.Name;
import xscream.schema.XsdVersion;

/**
 * The documents as Xerces gets them: as SAX events from our trees, so that it opens nothing itself.
 *
 * <ul>
 *   <li>Every import of a namespace leads to one made-up document that includes the heads of that
 *       namespace, since Xerces reads only the first document of each.
 *   <li>Patterns and XPaths give way to harmless ones. Our own parsers judge them.
 *   <li>Huge counts give way to stand-ins, and prose is left out.
 *   <li>Conditional inclusion has been applied, so its attributes are left out.
 *   <li>The line number of an event is the number of its node.
 * </ul>
 */
final class XercesInput implements XMLEntityResolver {
  private static final String SCHEME = "xscream:";
  private static final String ENTRY = SCHEME + "entry";
  private static final String NOWHERE = SCHEME + "missing";

  @FunctionalInterface
  private interface Events {
    void send(ContentHandler out, LocatorImpl locator) throws SAXException;
  }

  private final DocumentSet set;
  private final Stamps stamps;
  private final Counts counts;
  private final Set<Node> untyped;
  private final Map<String, Integer> tests = new HashMap<>();
  private final List<String> namespaces;
  private final Map<String, Events> sources = new HashMap<>();

  XercesInput(DocumentSet set, Stamps stamps, Counts counts, Set<Node> untyped) {
    this.untyped = untyped;
    this.set = set;
    this.stamps = stamps;
    this.counts = counts;
    this.namespaces = new ArrayList<>(set.heads().keySet());
    sources.put(ENTRY, (out, locator) -> sendEntry(out));
    set.heads()
        .forEach(
            (namespace, heads) ->
                sources.put(idOf(namespace), (out, locator) -> sendHub(namespace, heads, out)));
    for (Document document : set.documents()) {
      sources.put(idOf(document), (out, locator) -> send(document.root(), out, locator));
    }
  }

  /** The document that imports every namespace. */
  XMLInputSource entry() {
    return open(ENTRY);
  }

  @Override
  public XMLInputSource resolveEntity(XMLResourceIdentifier wanted) {
    String namespace = Objects.requireNonNullElse(wanted.getNamespace(), "");
    return open(Objects.requireNonNullElse(wanted.getLiteralSystemId(), idOf(namespace)));
  }

  /** The document with one of the locations that we gave out, or else a source with no content. */
  private XMLInputSource open(String id) {
    Events events = sources.get(id);
    if (events == null) {
      return new XMLInputSource(null, null, null);
    }
    XMLFilterImpl reader =
        new XMLFilterImpl() {
          @Override
          public void parse(InputSource input) throws SAXException {
            LocatorImpl locator = new LocatorImpl();
            locator.setSystemId(id);
            ContentHandler out = getContentHandler();
            out.setDocumentLocator(locator);
            out.startDocument();
            events.send(out, locator);
            out.endDocument();
          }
        };
    return new SAXInputSource(reader, new InputSource(id));
  }

  private String idOf(String namespace) {
    return SCHEME + "namespace/" + namespaces.indexOf(namespace);
  }

  private String idOf(Document document) {
    return SCHEME + "document/" + stamps.number(document.root());
  }

  private void sendEntry(ContentHandler out) throws SAXException {
    startSchema(Stamps.NAMESPACE, out);
    for (String namespace : namespaces) {
      sendReference("import", namespace, idOf(namespace), out);
    }
    out.endElement(Name.XSD, "schema", "schema");
  }

  private void sendHub(String namespace, List<Document> heads, ContentHandler out)
      throws SAXException {
    startSchema(namespace, out);
    for (Document head : heads) {
      sendReference("include", "", idOf(head), out);
    }
    out.endElement(Name.XSD, "schema", "schema");
  }

  private static void startSchema(String namespace, ContentHandler out) throws SAXException {
    AttributesImpl attributes = new AttributesImpl();
    addUnlessEmpty(attributes, "targetNamespace", namespace);
    out.startPrefixMapping("", Name.XSD);
    out.startElement(Name.XSD, "schema", "schema", attributes);
  }

  private static void sendReference(String kind, String namespace, String id, ContentHandler out)
      throws SAXException {
    AttributesImpl attributes = new AttributesImpl();
    addUnlessEmpty(attributes, "namespace", namespace);
    addUnlessEmpty(attributes, "schemaLocation", id);
    out.startElement(Name.XSD, kind, kind, attributes);
    out.endElement(Name.XSD, kind, kind);
  }

  private static void addUnlessEmpty(AttributesImpl attributes, String name, String value) {
    if (!value.isEmpty()) {
      attributes.addAttribute("", name, name, "CDATA", value);
    }
  }

  private void send(Node node, ContentHandler out, LocatorImpl locator) throws SAXException {
    QName name = standInName(node);
    locator.setLineNumber(stamps.number(node));
    declareNamespaces(node, out);
    out.startElement(name.getNamespaceURI(), name.getLocalPart(), raw(name), attributes(node));
    if (!node.text().isEmpty() && !node.is("documentation") && !node.is("appinfo")) {
      out.characters(node.text().toCharArray(), 0, node.text().length());
    }
    if (untyped.contains(node)) {
      sendStringType(out);
    }
    for (Node child : node.children()) {
      if (!node.is("override") && !(child.is("annotation") && untyped.contains(node))) {
        send(child, out, locator);
      }
    }
    out.endElement(name.getNamespaceURI(), name.getLocalPart(), raw(name));
  }

  /** Overrides have been applied. Xerces refuses the xs:all that XSD 1.1 lets occur no time. */
  private QName standInName(Node node) {
    boolean isAbsentAll =
        set.version() == XsdVersion.V1_1
            && node.is("all")
            && Counts.read(node, "maxOccurs", 1).equals(Optional.of(0L));
    if (isAbsentAll || node.is("override")) {
      return new QName(Name.XSD, isAbsentAll ? "sequence" : "include", node.name().getPrefix());
    }
    return node.name();
  }

  /** Stands in for xs:anySimpleType. It has no stamp, so it never becomes one of our types. */
  private static void sendStringType(ContentHandler out) throws SAXException {
    AttributesImpl attributes = new AttributesImpl();
    addUnlessEmpty(attributes, "memberTypes", "string");
    out.startPrefixMapping("", Name.XSD);
    out.startElement(Name.XSD, "simpleType", "simpleType", new AttributesImpl());
    out.startElement(Name.XSD, "union", "union", attributes);
    out.endElement(Name.XSD, "union", "union");
    out.endElement(Name.XSD, "simpleType", "simpleType");
  }

  private static void declareNamespaces(Node node, ContentHandler out) throws SAXException {
    Map<String, String> outer = node.parent().map(Node::namespaces).orElse(Map.of());
    if (node.parent().isEmpty()) {
      out.startPrefixMapping(Stamps.PREFIX, Stamps.NAMESPACE);
    }
    if (outer.containsKey("") && !node.namespaces().containsKey("")) {
      out.startPrefixMapping("", ""); // An overriding definition comes from another document.
    }
    for (Map.Entry<String, String> binding : node.namespaces().entrySet()) {
      if (!binding.getValue().equals(outer.get(binding.getKey()))) {
        out.startPrefixMapping(binding.getKey(), binding.getValue());
      }
    }
  }

  private AttributesImpl attributes(Node node) {
    AttributesImpl attributes = new AttributesImpl();
    Map<QName, String> kept = new LinkedHashMap<>(node.attributes());
    kept.keySet().removeIf(name -> name.getNamespaceURI().equals(ConditionalInclusion.NAMESPACE));
    if (node.is("import") && set.version() == XsdVersion.V1_1) {
      kept.putIfAbsent(new QName("schemaLocation"), ""); // Without one, Xerces resolves nothing.
    }
    kept.forEach(
        (name, value) ->
            attributes.addAttribute(
                name.getNamespaceURI(),
                name.getLocalPart(),
                raw(name),
                "CDATA",
                standIn(node, raw(name)).orElse(value)));
    stamps.stamp(node, attributes);
    return attributes;
  }

  private Optional<String> standIn(Node node, String attribute) {
    if (attribute.equals("schemaLocation")) {
      return Optional.of(targetOf(node));
    }
    if (attribute.equals("xpath")) {
      return Optional.of(".");
    }
    if (attribute.equals("test")) {
      // Equal tests must stay equal, since two declarations of one element must agree in them.
      String test = node.attribute(attribute).orElseThrow();
      return Optional.of("@test" + tests.computeIfAbsent(test, unused -> tests.size()));
    }
    if (attribute.equals("final") && node.is("simpleType") && set.version() == XsdVersion.V1_1) {
      return node.attribute(attribute)
          .map(barred -> barred.replaceAll("\\bextension\\b", "")); // Types checks this.
    }
    if (attribute.equals("value") && node.is("pattern")) {
      return Optional.of("[\\s\\S]*");
    }
    return counts.standIn(node, attribute);
  }

  private String targetOf(Node reference) {
    if (reference.is("import")) {
      return idOf(reference.attribute("namespace").orElse(""));
    }
    Document included = set.inclusions().get(reference);
    return included == null ? NOWHERE : idOf(included);
  }

  private static String raw(QName name) {
    String prefix = name.getPrefix();
    return prefix.isEmpty() ? name.getLocalPart() : prefix + ":" + name.getLocalPart();
  }
}
