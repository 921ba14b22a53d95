package xscream.xsd;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.xml.sax.Attributes;
import xscream.schema.Name;
import xscream.schema.SchemaException.Problem;

/** Tells XSD 1.1 from the XSD 1.0 that we implement. */
final class Versions {
  private static final String VERSIONING = "http://www.w3.org/2007/XMLSchema-versioning";
  private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)");

  private static final Set<String> NEW_ELEMENTS =
      Set.of(
          "alternative",
          "assert",
          "assertion",
          "defaultOpenContent",
          "explicitTimezone",
          "openContent",
          "override");

  private static final Map<String, List<String>> NEW_ATTRIBUTES =
      Map.of(
          "schema", List.of("defaultAttributes", "xpathDefaultNamespace"),
          "complexType", List.of("defaultAttributesApply"),
          "element", List.of("targetNamespace"),
          "attribute", List.of("inheritable", "targetNamespace"),
          "any", List.of("notNamespace", "notQName"),
          "anyAttribute", List.of("notNamespace", "notQName"),
          "selector", List.of("xpathDefaultNamespace"),
          "field", List.of("xpathDefaultNamespace"));

  private static final Set<String> NEW_TYPES =
      Set.of("anyAtomicType", "dateTimeStamp", "dayTimeDuration", "error", "yearMonthDuration");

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

  private Versions() {}

  /** Whether its attributes for conditional inclusion hide an element from version 1.0. */
  static boolean excludes(Attributes attributes, Map<String, String> namespaces) {
    for (int i = 0; i < attributes.getLength(); i++) {
      if (attributes.getURI(i).equals(VERSIONING)
          && !holds(attributes.getLocalName(i), attributes.getValue(i).trim(), namespaces)) {
        return true;
      }
    }
    return false;
  }

  private static boolean holds(String condition, String value, Map<String, String> namespaces) {
    List<Name> names = Node.expand(value, namespaces);
    return switch (condition) {
      case "minVersion" -> !DECIMAL.matcher(value).matches() || !isLater(value);
      case "maxVersion" -> !DECIMAL.matcher(value).matches() || isLater(value);
      case "typeAvailable" -> names.stream().allMatch(Versions::isType);
      case "typeUnavailable" -> !names.stream().allMatch(Versions::isType);
      case "facetAvailable" -> names.stream().allMatch(Versions::isFacet);
      case "facetUnavailable" -> !names.stream().allMatch(Versions::isFacet);
      default -> true;
    };
  }

  private static boolean isType(Name name) {
    return BuiltinTypes.find(name).isPresent();
  }

  private static boolean isFacet(Name name) {
    return name.namespace().equals(Name.XSD) && FACETS.contains(name.local());
  }

  private static boolean isLater(String version) {
    return new BigDecimal(version).compareTo(BigDecimal.ONE) > 0;
  }

  /** The complaint about a node that only XSD 1.1 allows. */
  static Optional<Problem> check(Node node) {
    return newElement(node)
        .or(() -> newAttribute(node))
        .or(() -> newType(node))
        .or(() -> newUse(node))
        .map(what -> what + " needs XSD 1.1, and only XSD 1.0 is supported")
        .map(message -> new Problem(node.location(), message));
  }

  private static Optional<String> newElement(Node node) {
    return NEW_ELEMENTS.contains(node.kind()) ? Optional.of("xs:" + node.kind()) : Optional.empty();
  }

  private static Optional<String> newAttribute(Node node) {
    return NEW_ATTRIBUTES.getOrDefault(node.kind(), List.of()).stream()
        .filter(name -> node.attribute(name).isPresent())
        .findFirst()
        .map(name -> "the attribute '" + name + "' of xs:" + node.kind());
  }

  private static Optional<String> newUse(Node node) {
    if (node.is("element") && node.names("substitutionGroup").size() > 1) {
      return Optional.of("a list of substitution groups");
    }
    boolean inAll = node.parent().filter(parent -> parent.is("all")).isPresent();
    return inAll && (node.is("any") || node.is("group"))
        ? Optional.of("an xs:" + node.kind() + " in an xs:all")
        : Optional.empty();
  }

  private static Optional<String> newType(Node node) {
    return Stream.of("type", "base", "itemType", "memberTypes")
        .flatMap(attribute -> node.names(attribute).stream())
        .filter(type -> type.namespace().equals(Name.XSD) && NEW_TYPES.contains(type.local()))
        .findFirst()
        .map(type -> "the type xs:" + type.local());
  }
}
