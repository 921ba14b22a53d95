package xscream.xsd;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.apache.xerces.util.XML11Char;
import xscream.schema.Name;
import xscream.schema.XsdVersion;

/** The attributes by which a schema document hides parts of itself from a version of XSD. */
final class ConditionalInclusion {
  static final String NAMESPACE = "http://www.w3.org/2007/XMLSchema-versioning";

  private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)");
  private static final Set<String> LISTS =
      Set.of("typeAvailable", "typeUnavailable", "facetAvailable", "facetUnavailable");
  private static final Set<String> NEW_FACETS = Set.of("assertion", "explicitTimezone");
  private static final Set<String> FACETS =
      Set.of(
          "enumeration",
          "fractionDigits",
          "length",
          "maxExclusive",
          "maxInclusive",
          "maxLength",
          "minExclusive",
          "minInclusive",
          "minLength",
          "pattern",
          "totalDigits",
          "whiteSpace");

  private final XsdVersion version;

  ConditionalInclusion(XsdVersion version) {
    this.version = version;
  }

  /** Whether these attributes hide their element. A value that makes no sense hides nothing. */
  boolean excludes(Map<QName, String> attributes, Map<String, String> namespaces) {
    return conditions(attributes)
        .anyMatch(each -> !holds(each.getKey().getLocalPart(), each.getValue().trim(), namespaces));
  }

  /** To XSD 1.0 these are foreign attributes, which may have any value. */
  Optional<String> fault(Map<QName, String> attributes, Map<String, String> namespaces) {
    return conditions(attributes)
        .filter(each -> version == XsdVersion.V1_1)
        .flatMap(
            each ->
                fault(each.getKey().getLocalPart(), each.getValue().trim(), namespaces).stream())
        .findFirst();
  }

  private static Optional<String> fault(
      String condition, String value, Map<String, String> namespaces) {
    String start = "vc:" + condition + " is '" + value + "', but must be ";
    if (condition.equals("minVersion") || condition.equals("maxVersion")) {
      return DECIMAL.matcher(value).matches()
          ? Optional.empty()
          : Optional.of(start + "a decimal number");
    }
    boolean fits =
        !LISTS.contains(condition)
            || value.isEmpty()
            || Stream.of(value.split("\\s+")).allMatch(name -> isQualifiedName(name, namespaces));
    return fits ? Optional.empty() : Optional.of(start + "a list of names with declared prefixes");
  }

  private static boolean isQualifiedName(String text, Map<String, String> namespaces) {
    int colon = text.indexOf(':');
    return XML11Char.isXML11ValidNCName(text.substring(colon + 1))
        && (colon < 0 || (colon > 0 && namespaces.containsKey(text.substring(0, colon))));
  }

  private static Stream<Map.Entry<QName, String>> conditions(Map<QName, String> attributes) {
    return attributes.entrySet().stream()
        .filter(each -> each.getKey().getNamespaceURI().equals(NAMESPACE));
  }

  private boolean holds(String condition, String value, Map<String, String> namespaces) {
    List<Name> names = Node.expand(value, namespaces);
    return switch (condition) {
      case "minVersion" -> !DECIMAL.matcher(value).matches() || !isLater(value);
      case "maxVersion" -> !DECIMAL.matcher(value).matches() || isLater(value);
      case "typeAvailable" -> names.stream().allMatch(this::isType);
      case "typeUnavailable" -> !names.stream().allMatch(this::isType);
      case "facetAvailable" -> names.stream().allMatch(this::isFacet);
      case "facetUnavailable" -> !names.stream().allMatch(this::isFacet);
      default -> true;
    };
  }

  private boolean isType(Name name) {
    return BuiltinTypes.find(name, version).isPresent();
  }

  private boolean isFacet(Name name) {
    return name.namespace().equals(Name.XSD)
        && (FACETS.contains(name.local())
            || (version == XsdVersion.V1_1 && NEW_FACETS.contains(name.local())));
  }

  private boolean isLater(String number) {
    return new BigDecimal(number).compareTo(new BigDecimal(version.number())) > 0;
  }
}
