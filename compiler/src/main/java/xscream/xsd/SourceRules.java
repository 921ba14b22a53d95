package xscream.xsd;

import java.util.List;
import java.util.Optional;
import xscream.identity.XPaths;
import xscream.regex.Regex;
import xscream.regex.RegexException;
import xscream.schema.Literal;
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
      }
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
