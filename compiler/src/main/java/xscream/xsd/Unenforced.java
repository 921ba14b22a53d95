package xscream.xsd;

import java.util.List;
import java.util.Set;
import xscream.schema.SchemaException.Problem;

/** Refuses the features of XSD 1.1 that generated parsers do not enforce. */
final class Unenforced {
  private static final Set<String> KINDS = Set.of("alternative", "assert", "assertion");

  private Unenforced() {}

  static void check(List<Node> nodes) {
    Problems.throwAny(
        nodes.stream()
            .filter(node -> KINDS.contains(node.kind()))
            .map(node -> new Problem(node.location(), "xs:" + node.kind() + " is not supported"))
            .toList());
  }
}
