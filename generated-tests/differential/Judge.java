import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.StringJoiner;
import javax.xml.catalog.Catalog;
import javax.xml.catalog.CatalogFeatures;
import javax.xml.catalog.CatalogManager;
import javax.xml.parsers.SAXParser;
import javax.xml.transform.Source;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import org.apache.xerces.dom.DOMInputImpl;
import org.apache.xerces.jaxp.SAXParserFactoryImpl;
import org.apache.xerces.jaxp.validation.XMLSchema11Factory;
import org.apache.xerces.jaxp.validation.XMLSchemaFactory;
import org.apache.xerces.xs.AttributePSVI;
import org.apache.xerces.xs.ElementPSVI;
import org.apache.xerces.xs.PSVIProvider;
import org.apache.xerces.xs.XSAttributeUse;
import org.apache.xerces.xs.XSComplexTypeDefinition;
import org.apache.xerces.xs.XSConstants;
import org.apache.xerces.xs.XSModelGroup;
import org.apache.xerces.xs.XSTypeDefinition;
import org.apache.xerces.xs.XSValue;
import org.apache.xerces.xs.datatypes.ObjectList;
import org.apache.xerces.xs.datatypes.XSDouble;
import org.apache.xerces.xs.datatypes.XSFloat;
import org.apache.xerces.xs.datatypes.XSQName;
import org.w3c.dom.ls.LSInput;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * Xerces-J as a service. Each line of input is a request with tab-separated fields, and gets one
 * line of JSON, which judge.py describes.
 *
 * <pre>
 * schema    CATALOG-OR-NOTHING  SCHEMA...
 * schema11  CATALOG-OR-NOTHING  SCHEMA...
 * document  FILE
 * verdict   FILE
 * </pre>
 */
final class Judge extends DefaultHandler {
  private static final String FEATURES = "http://apache.org/xml/features/";

  /** An element whose end has not come yet. */
  private record Open(String attributes, StringJoiner content, StringBuilder text) {}

  private final List<String> errors = new ArrayList<>();
  private final Deque<Open> open = new ArrayDeque<>();
  private SAXParser parser;
  private String root;
  private boolean wantsRoot;

  public static void main(String[] arguments) throws IOException {
    System.setProperty("org.apache.xerces.impl.dv.xs.useCodePointCountForStringLength", "true");
    var judge = new Judge();
    var requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    var answers = new PrintStream(System.out, true, UTF_8);
    for (String line = requests.readLine(); line != null; line = requests.readLine()) {
      answers.println(judge.answer(List.of(line.split("\t"))));
    }
  }

  private String answer(List<String> request) {
    errors.clear();
    open.clear();
    root = null;
    wantsRoot = request.get(0).equals("document");
    String failure = null;
    try {
      if (request.get(0).startsWith("schema")) {
        var schemas =
            request.get(0).equals("schema") ? new XMLSchemaFactory() : new XMLSchema11Factory();
        load(schemas, request.get(1), request.subList(2, request.size()));
      } else {
        parser.parse(new File(request.get(1)), this);
      }
    } catch (SAXParseException e) {
      error(e);
    } catch (Exception | OutOfMemoryError | StackOverflowError e) {
      failure = quote(e.toString());
    }
    return "{\"errors\":%s,\"failure\":%s,\"root\":%s}"
        .formatted(errors, failure, errors.isEmpty() ? root : null);
  }

  /** The factory fills a grammar pool, and its parsers look nowhere else: hints are ignored. */
  private void load(SchemaFactory schemas, String catalogFile, List<String> files)
      throws Exception {
    Catalog catalog =
        catalogFile.isEmpty()
            ? null
            : CatalogManager.catalog(CatalogFeatures.defaults(), new File(catalogFile).toURI());
    schemas.setFeature(FEATURES + "validation/schema-full-checking", true);
    schemas.setErrorHandler(this);
    schemas.setResourceResolver((type, namespace, id, location, base) -> local(catalog, location));
    Source[] sources = files.stream().map(File::new).map(StreamSource::new).toArray(Source[]::new);
    var parsers = new SAXParserFactoryImpl();
    parsers.setNamespaceAware(true);
    parsers.setSchema(schemas.newSchema(sources));
    parsers.setFeature(FEATURES + "validation/schema/normalized-value", false);
    parser = parsers.newSAXParser();
  }

  /** Leaves relative locations to Xerces, and makes empty whatever no catalog finds on disk. */
  private static LSInput local(Catalog catalog, String location) {
    if (location == null || !location.matches("([A-Za-z][A-Za-z0-9+.-]*:|//).*")) {
      return null;
    }
    String found = catalog == null ? null : catalog.matchSystem(location);
    found = found == null && catalog != null ? catalog.matchURI(location) : found;
    return found != null && found.startsWith("file:")
        ? new DOMInputImpl(null, found, null)
        : new DOMInputImpl(null, location, null, new StringReader(""), null);
  }

  @Override
  public InputSource resolveEntity(String publicId, String systemId) {
    return new InputSource(new StringReader(""));
  }

  @Override
  public void error(SAXParseException e) {
    errors.add(quote(e.getLineNumber() + ":" + e.getColumnNumber() + ": " + e.getMessage()));
  }

  private boolean isBuilding() {
    return wantsRoot && errors.isEmpty();
  }

  @Override
  public void startElement(String namespace, String local, String tag, Attributes attributes)
      throws SAXException {
    if (!isBuilding()) {
      return;
    }
    flushText();
    var psvi = (PSVIProvider) parser;
    var list = new StringJoiner(",", "[", "]");
    for (int i = 0; i < attributes.getLength(); i++) {
      AttributePSVI item = psvi.getAttributePSVI(i);
      list.add(
          "{%s,\"text\":%s,\"value\":%s,\"declared\":%s}"
              .formatted(
                  name(attributes.getURI(i), attributes.getLocalName(i)),
                  quote(attributes.getValue(i)),
                  item == null ? null : value(item.getSchemaValue()),
                  item != null && isDeclared(item, psvi.getElementPSVI())));
    }
    open.push(new Open(list.toString(), new StringJoiner(",", "[", "]"), new StringBuilder()));
  }

  /** Tells the attributes that the element's type names from those that a wildcard let in. */
  private static boolean isDeclared(AttributePSVI attribute, ElementPSVI element) {
    if (element != null && element.getTypeDefinition() instanceof XSComplexTypeDefinition type) {
      for (Object use : type.getAttributeUses()) {
        if (((XSAttributeUse) use).getAttrDeclaration() == attribute.getAttributeDeclaration()) {
          return true;
        }
      }
    }
    return false;
  }

  @Override
  public void characters(char[] text, int start, int length) {
    if (isBuilding()) {
      open.element().text().append(text, start, length);
    }
  }

  private void flushText() {
    Open parent = open.peek();
    if (parent != null && !parent.text().isEmpty()) {
      parent.content().add(quote(parent.text().toString()));
      parent.text().setLength(0);
    }
  }

  @Override
  public void endElement(String namespace, String local, String tag) {
    if (!isBuilding()) {
      return;
    }
    flushText();
    Open element = open.pop();
    ElementPSVI item = ((PSVIProvider) parser).getElementPSVI();
    XSTypeDefinition type = item.getTypeDefinition();
    var declaration = item.getElementDeclaration();
    String variety = variety(type);
    root =
        ("{%s,\"attributes\":%s,\"content\":%s,\"variety\":\"%s\",\"value\":%s,"
                + "\"declared\":%s,\"retyped\":%s,\"unordered\":%s}")
            .formatted(
                name(namespace, local),
                element.attributes(),
                element.content(),
                variety,
                variety.equals("simple") ? value(item.getSchemaValue()) : null,
                declaration != null,
                declaration != null && declaration.getTypeDefinition() != type,
                isAllGroup(type));
    if (!open.isEmpty()) {
      open.element().content().add(root);
    }
  }

  private static String variety(XSTypeDefinition type) {
    if (type instanceof XSComplexTypeDefinition complex) {
      return switch (complex.getContentType()) {
        case XSComplexTypeDefinition.CONTENTTYPE_SIMPLE -> "simple";
        case XSComplexTypeDefinition.CONTENTTYPE_MIXED -> "mixed";
        default -> "elements";
      };
    }
    return type == null ? "mixed" : "simple";
  }

  private static boolean isAllGroup(XSTypeDefinition type) {
    return type instanceof XSComplexTypeDefinition complex
        && complex.getParticle() != null
        && complex.getParticle().getTerm() instanceof XSModelGroup group
        && group.getCompositor() == XSModelGroup.COMPOSITOR_ALL;
  }

  private static String value(XSValue value) {
    if (value == null || value.getActualValue() == null) {
      return null;
    }
    String text = value.getNormalizedValue();
    if (!(value.getActualValue() instanceof ObjectList items)) {
      return atom(value.getActualValueType(), value.getActualValue(), text);
    }
    String[] words = text.strip().split("[ \t\r\n]+");
    var kinds = value.getListValueTypes();
    var list = new StringJoiner(",", "[", "]");
    for (int i = 0; i < items.getLength(); i++) {
      // Only a list of a union has a kind for each item.
      list.add(atom(kinds.item(kinds.getLength() == 1 ? 0 : i), items.item(i), words[i]));
    }
    return list.toString();
  }

  private static String atom(short kind, Object actual, String normalized) {
    String text = normalized;
    if (actual instanceof XSQName name) {
      text = name.getJAXPQName().toString();
    } else if (actual instanceof XSFloat number) {
      text = Double.toString(number.getValue());
    } else if (actual instanceof XSDouble number) {
      text = Double.toString(number.getValue());
    }
    return "{\"kind\":\"%s\",\"text\":%s}".formatted(primitive(kind), quote(text));
  }

  private static String primitive(short kind) {
    if (kind >= XSConstants.INTEGER_DT && kind <= XSConstants.POSITIVEINTEGER_DT) {
      return "decimal";
    }
    return switch (kind) {
      case XSConstants.BOOLEAN_DT -> "boolean";
      case XSConstants.DECIMAL_DT -> "decimal";
      case XSConstants.FLOAT_DT -> "float";
      case XSConstants.DOUBLE_DT -> "double";
      case XSConstants.DURATION_DT -> "duration";
      case XSConstants.DATETIME_DT -> "dateTime";
      case XSConstants.TIME_DT -> "time";
      case XSConstants.DATE_DT, XSConstants.GYEARMONTH_DT, XSConstants.GYEAR_DT -> "date";
      case XSConstants.GMONTHDAY_DT, XSConstants.GDAY_DT, XSConstants.GMONTH_DT -> "date";
      case XSConstants.HEXBINARY_DT -> "hexBinary";
      case XSConstants.BASE64BINARY_DT -> "base64Binary";
      default -> "string";
    };
  }

  private static String name(String namespace, String local) {
    return "\"namespace\":" + quote(namespace) + ",\"local\":" + quote(local);
  }

  private static String quote(String text) {
    var json = new StringBuilder("\"");
    for (char c : text.toCharArray()) {
      if (c < ' ' || c == '"' || c == '\\') {
        json.append("\\u%04x".formatted((int) c));
      } else {
        json.append(c);
      }
    }
    return json.append('"').toString();
  }
}
