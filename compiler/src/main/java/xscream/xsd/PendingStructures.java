package xscream.xsd;

import java.util.List;
import java.util.Set;
import xscream.schema.SchemaException;

/** Refuses the structures of XSD 1.1 that generated parsers do not enforce. */
final class PendingStructures {
  private static final Set<String> KINDS =
      Set.of("defaultOpenContent", "explicitTimezone", "openContent", "override");

  private PendingStructures() {}

  static void check(List<Node> nodes) {
    for (Node node : nodes) {
      if (KINDS.contains(node.kind()) || node.attribute("notQName").isPresent()) {
        String what = KINDS.contains(node.kind()) ? "xs:" + node.kind() : "notQName";
        throw new SchemaException(node.location(), what + " is not supported");
      }
    }
  }
}
