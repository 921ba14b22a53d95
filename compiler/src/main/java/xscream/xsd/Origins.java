package xscream.xsd;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import xscream.schema.Origin;

/** Works out a component's {@link Origin} from the place of its node. */
final class Origins {
  private Origins() {}

  static Origin of(Node node, Document document) {
    List<String> path = new ArrayList<>();
    for (Node at = node; at.parent().isPresent(); at = at.parent().get()) {
      step(at, at.parent().get()).ifPresent(step -> path.add(0, step));
    }
    return new Origin(
        document.namespace(), List.copyOf(path), node.location(), node.documentation());
  }

  private static Optional<String> step(Node node, Node parent) {
    if (!node.is("simpleType")) {
      return node.attribute("name");
    }
    return switch (parent.kind()) {
      case "restriction" -> Optional.of("base");
      case "list" -> Optional.of("item");
      case "union" ->
          Optional.of("member" + (parent.children("simpleType").toList().indexOf(node) + 1));
      default -> node.attribute("name");
    };
  }
}
