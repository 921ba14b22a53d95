package xscream.xsd;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javax.xml.XMLConstants;
import xscream.schema.Name;
import xscream.schema.XsdVersion;

/** Schemas for the namespaces that published schemas use without shipping a copy. */
final class BuiltinDocuments {
  static final String SOAP_ENCODING = "http://schemas.xmlsoap.org/soap/encoding/";

  private static final Map<String, String> RESOURCES =
      Map.of(
          XMLConstants.XML_NS_URI,
          "xml.xsd",
          SOAP_ENCODING,
          "soap-encoding.xsd",
          Name.XSD,
          "embedded-schema.xsd");

  private static final String ACCESSORS_GO_HERE = "<!-- accessors -->";
  private static final Set<String> WITHOUT_ACCESSOR =
      Set.of("anyType", "anySimpleType", "NOTATION");

  /** SOAP 1.1, section 5.2, gives each simple type an element, which may be referred to. */
  private static final String ACCESSOR =
      """
      <xs:element name="%1$s" type="%1$s"/><xs:complexType name="%1$s"><xs:simpleContent>\
      <xs:extension base="xs:%1$s"><xs:attributeGroup ref="commonAttributes"/></xs:extension>\
      </xs:simpleContent></xs:complexType>""";

  private BuiltinDocuments() {}

  static boolean has(String namespace) {
    return RESOURCES.containsKey(namespace);
  }

  static Document read(String namespace, DocumentParser parser) throws IOException {
    String resource = Objects.requireNonNull(RESOURCES.get(namespace));
    try (InputStream in = BuiltinDocuments.class.getResourceAsStream(resource)) {
      String text = new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
      String whole =
          namespace.equals(SOAP_ENCODING) ? text.replace(ACCESSORS_GO_HERE, accessors()) : text;
      Node root = parser.parse(Path.of(resource), whole.getBytes(UTF_8));
      return new Document(Optional.empty(), namespace, root);
    }
  }

  private static String accessors() {
    return BuiltinTypes.of(XsdVersion.V1_0).stream()
        .map(type -> type.name().orElseThrow().local())
        .filter(name -> !WITHOUT_ACCESSOR.contains(name))
        .map(ACCESSOR::formatted)
        .collect(Collectors.joining());
  }
}
