package xscream.xsd;

import java.util.function.Consumer;
import xscream.regex.NewerSyntax;
import xscream.schema.SchemaException.Problem;

/** Respells the patterns of a document of XSD 1.1 in the syntax of 1.0. */
final class NewPatterns {
  private NewPatterns() {}

  static void respell(Document document, Consumer<Problem> warnings) {
    for (Node node : document.root().subtree()) {
      if (node.is("pattern")) {
        node.literal("value")
            .ifPresent(
                pattern ->
                    node.setAttribute(
                        "value",
                        NewerSyntax.respell(
                            pattern.text(),
                            escape ->
                                warnings.accept(
                                    new Problem(
                                        node.location(),
                                        escape
                                            + " names no Unicode block, so XSD 1.1 lets it match every character")))));
      }
    }
  }
}
