package xscream.xsd;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import xscream.schema.SchemaException.Problem;
import xscream.schema.XsdVersion;

/**
 * Finds the syntax that XSD 1.1 has and 1.0 lacks. A wider xs:all does not count, since it is also
 * a common mistake in schemas that are meant as 1.0.
 */
final class NewSyntax {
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

  private NewSyntax() {}

  /** The complaint about a node that only XSD 1.1 allows. */
  static Optional<Problem> check(Node node) {
    return newElement(node)
        .or(() -> newAttribute(node))
        .or(() -> newType(node))
        .or(() -> newUse(node))
        .map(what -> what + " needs XSD 1.1; pass --xsd 1.1")
        .map(message -> new Problem(node.location(), message));
  }

  /** The complaint of XSD 1.0 about a member of such an xs:all. */
  static Optional<Problem> checkMemberOfAll(Node node) {
    boolean inAll = node.parent().filter(parent -> parent.is("all")).isPresent();
    return inAll && (node.is("any") || node.is("group"))
        ? Optional.of(
            new Problem(node.location(), "an xs:" + node.kind() + " in an xs:all needs XSD 1.1"))
        : Optional.empty();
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
    if (Document.space(node).equals("key") && node.attribute("ref").isPresent()) {
      return Optional.of("the attribute 'ref' of xs:" + node.kind());
    }
    return Optional.empty();
  }

  private static Optional<String> newType(Node node) {
    return Stream.of("type", "base", "itemType", "memberTypes")
        .flatMap(attribute -> node.names(attribute).stream())
        .filter(type -> BuiltinTypes.find(type, XsdVersion.V1_1).isPresent())
        .filter(type -> BuiltinTypes.find(type, XsdVersion.V1_0).isEmpty())
        .findFirst()
        .map(type -> "the type xs:" + type.local());
  }
}
