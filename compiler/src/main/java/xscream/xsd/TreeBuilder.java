package xscream.xsd;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.ext.DefaultHandler2;
import org.xml.sax.ext.Locator2;
import org.xml.sax.ext.Locator2Impl;
import xscream.schema.Location;
import xscream.schema.SchemaException;
import xscream.schema.XsdVersion;

/** Builds the {@link Node} tree of one document. */
final class TreeBuilder extends DefaultHandler2 {
  /** Bounds the recursion of everything that walks a tree. */
  static final int MAX_DEPTH = 500;

  private static final Map<String, String> PREDECLARED =
      Map.of(XMLConstants.XML_NS_PREFIX, XMLConstants.XML_NS_URI);

  /**
   * Where prose is a dictionary's entry, as in UBL and CII, this element of it is what explains.
   */
  private static final String DEFINITION = "Definition";

  private record Open(Node node, StringBuilder text, StringBuilder definition) {}

  private final String file;
  private final byte[] bytes;
  private final XsdVersion version;
  private final ConditionalInclusion conditions;
  private final Deque<Open> open = new ArrayDeque<>();
  private final Map<String, String> declared = new TreeMap<>();
  private Locator2 locator = new Locator2Impl();
  private @Nullable TagFinder tags;
  private @Nullable Node root;
  private int entityDepth;
  private boolean inDtd;
  private boolean inDefinition;

  /** Open elements that make no node: markup in prose, and what is meant for another version. */
  private int ignoredDepth;

  TreeBuilder(String file, byte[] bytes, XsdVersion version) {
    this.version = version;
    this.conditions = new ConditionalInclusion(version);
    this.file = file;
    this.bytes = bytes;
  }

  @Override
  public void setDocumentLocator(Locator locator) {
    this.locator = (Locator2) locator;
  }

  @Override
  public void startPrefixMapping(String prefix, String uri) {
    declared.put(prefix, uri);
  }

  @Override
  public void startElement(String uri, String local, String raw, Attributes attributes) {
    if (ignoredDepth > 0 || inProse() || isHidden(copy(attributes))) {
      ignoredDepth++;
      inDefinition |= inProse() && local.equals(DEFINITION);
    } else {
      Node parent = open.isEmpty() ? null : open.element().node();
      Node node = new Node(parent, name(uri, local, raw), copy(attributes), scope(), tagStart());
      open.push(new Open(node, new StringBuilder(), new StringBuilder()));
      root = parent == null ? node : root;
    }
    declared.clear();
    if (open.size() > MAX_DEPTH) {
      throw new SchemaException(tagStart(), "elements nest more than " + MAX_DEPTH + " deep");
    }
  }

  @Override
  public void endElement(String uri, String local, String raw) {
    if (ignoredDepth > 0) {
      ignoredDepth--;
      inDefinition &= !local.equals(DEFINITION);
    } else {
      Open closed = open.pop();
      StringBuilder text = closed.definition().isEmpty() ? closed.text() : closed.definition();
      closed.node().setText(text.toString().trim());
    }
  }

  @Override
  public void characters(char[] characters, int start, int length) {
    if (ignoredDepth == 0 || inProse()) {
      Open element = open.element();
      (inDefinition ? element.definition() : element.text()).append(characters, start, length);
    }
  }

  @Override
  public void ignorableWhitespace(char[] characters, int start, int length) {
    characters(characters, start, length);
  }

  @Override
  public void startDTD(String name, @Nullable String publicId, @Nullable String systemId) {
    inDtd = true;
  }

  @Override
  public void endDTD() {
    inDtd = false;
    entityDepth = 0;
  }

  @Override
  public void startEntity(String name) {
    entityDepth++;
  }

  @Override
  public void endEntity(String name) {
    entityDepth--;
  }

  Node root() {
    return Objects.requireNonNull(root);
  }

  Locator locator() {
    return locator;
  }

  boolean inDtd() {
    return inDtd;
  }

  boolean inProse() {
    return !open.isEmpty()
        && (open.element().node().is("documentation") || open.element().node().is("appinfo"));
  }

  /** In 1.1 a root that is hidden stays, and has no content. In 1.0 it hides nothing. */
  private boolean isHidden(Map<QName, String> attributes) {
    Optional<String> fault = conditions.fault(attributes, scope());
    if (fault.isPresent()) {
      throw new SchemaException(tagStart(), fault.get());
    }
    return root != null
        && (conditions.excludes(attributes, scope())
            || (version == XsdVersion.V1_1
                && conditions.excludes(root.attributes(), root.namespaces())));
  }

  private Location tagStart() {
    if (entityDepth > 0) {
      return open.element().node().location();
    }
    if (tags == null) {
      tags = new TagFinder(file, bytes, locator.getEncoding());
    }
    return tags.startOfTagBefore(locator.getLineNumber(), locator.getColumnNumber());
  }

  private Map<String, String> scope() {
    Map<String, String> outer = open.isEmpty() ? PREDECLARED : open.element().node().namespaces();
    if (declared.isEmpty()) {
      return outer;
    }
    Map<String, String> scope = new TreeMap<>(outer);
    scope.putAll(declared);
    return Collections.unmodifiableMap(scope);
  }

  private static Map<QName, String> copy(Attributes attributes) {
    Map<QName, String> copy = new LinkedHashMap<>();
    for (int i = 0; i < attributes.getLength(); i++) {
      QName name = name(attributes.getURI(i), attributes.getLocalName(i), attributes.getQName(i));
      copy.put(name, attributes.getValue(i));
    }
    return Collections.unmodifiableMap(copy);
  }

  private static QName name(String uri, String local, String raw) {
    return new QName(uri, local, raw.substring(0, Math.max(0, raw.indexOf(':'))));
  }
}
