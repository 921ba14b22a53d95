package xscream.xsd;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import xscream.schema.Name;

/**
 * XSD 1.1 lets attribute groups refer to each other in a circle, and Xerces does not. Each group on
 * a circle keeps its own attributes in a new group, and refers to those of all the circle.
 */
final class AttributeGroupCycles {
  private static final String OWN_PART = ".own";

  private final Map<Name, Node> groups = new LinkedHashMap<>();
  private final Map<Node, Name> targets = new HashMap<>();

  private AttributeGroupCycles(List<Document> documents) {
    for (Document document : documents) {
      boolean adopts = document.root().attribute("targetNamespace").isEmpty();
      for (Node group : document.root().children("attributeGroup").toList()) {
        group
            .attribute("name")
            .ifPresent(local -> groups.put(new Name(document.namespace(), local), group));
        for (Node reference : group.children("attributeGroup").toList()) {
          for (Name name : reference.names("ref")) {
            targets.put(
                reference,
                adopts && name.namespace().isEmpty()
                    ? new Name(document.namespace(), name.local())
                    : name);
          }
        }
      }
    }
  }

  static void untie(List<Document> documents) {
    AttributeGroupCycles graph = new AttributeGroupCycles(documents);
    Map<Name, Set<Name>> reach = new LinkedHashMap<>();
    graph.groups.keySet().forEach(name -> reach.put(name, graph.reachedFrom(name)));
    reach.forEach(
        (name, reached) -> {
          if (reached.contains(name)) {
            graph.split(
                name,
                reached.stream()
                    .filter(other -> reach.getOrDefault(other, Set.of()).contains(name))
                    .toList());
          }
        });
  }

  private Set<Name> reachedFrom(Name start) {
    Set<Name> reached = new LinkedHashSet<>();
    Deque<Name> pending = new ArrayDeque<>(List.of(start));
    while (!pending.isEmpty()) {
      Stream.ofNullable(groups.get(pending.remove()))
          .flatMap(group -> group.children().stream())
          .flatMap(child -> Stream.ofNullable(targets.get(child)))
          .filter(reached::add)
          .forEach(pending::add);
    }
    return reached;
  }

  private void split(Name name, List<Name> circle) {
    Node group = Objects.requireNonNull(groups.get(name));
    group.children().stream()
        .filter(child -> targets.containsKey(child) && circle.contains(targets.get(child)))
        .toList()
        .forEach(Node::remove);
    group.duplicate().setAttribute("name", name.local() + OWN_PART);
    group.attribute("id").ifPresent(id -> group.setAttribute("id", id + OWN_PART));
    List.copyOf(group.children()).forEach(Node::remove);
    circle.forEach(
        member ->
            group.appendReference(
                "attributeGroup", new Name(member.namespace(), member.local() + OWN_PART)));
  }
}
