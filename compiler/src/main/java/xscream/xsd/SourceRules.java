package xscream.xsd;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import xscream.identity.XPaths;
import xscream.regex.Regex;
import xscream.regex.RegexException;
import xscream.schema.Literal;
import xscream.schema.SchemaException;
import xscream.schema.SchemaException.Problem;

/**
 * Checks the patterns and XPaths that Xerces never sees. It goes by the source, since the model
 * joins sibling patterns and lacks whatever has maxOccurs="0".
 */
final class SourceRules {
  private SourceRules() {}

  static void check(Stamps stamps) {
    List<Node> nodes = stamps.nodes();
    Problems.throwAny(
        nodes.stream()
            .filter(node -> node.is("pattern"))
            .flatMap(node -> node.literal("value").flatMap(SourceRules::checkPattern).stream())
            .toList());
    for (Node node : nodes) {
      if (node.is("selector")) {
        stamps.xpath(node, "xpath").ifPresent(XPaths::selector);
      } else if (node.is("field")) {
        stamps.xpath(node, "xpath").ifPresent(XPaths::field);
      } else if (node.is("restriction")) {
        checkOpenContent(node);
      }
    }
  }

  /** The schema for schemas asks for this, and Xerces does not. */
  private static void checkOpenContent(Node restriction) {
    if (restriction.child("openContent").isPresent()
        && Stream.of("all", "choice", "group", "sequence")
            .allMatch(kind -> restriction.child(kind).isEmpty())) {
      throw new SchemaException(
          restriction.location(),
          "a restriction with xs:openContent needs a group too, such as an empty xs:sequence");
    }
  }

  private static Optional<Problem> checkPattern(Literal pattern) {
    try {
      Regex.check(pattern.text());
      return Optional.empty();
    } catch (RegexException e) {
      String message = "bad pattern '" + pattern.text() + "': " + e.getMessage();
      return Optional.of(new Problem(pattern.location(), message));
    }
  }
}
