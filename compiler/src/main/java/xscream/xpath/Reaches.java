package xscream.xpath;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import xscream.identity.NameTest;
import xscream.xpath.Operation.Axis;
import xscream.xpath.Operation.ItemTest;
import xscream.xpath.Operation.Sort;
import xscream.xpath.Reach.Need;

/**
 * Finds a program's reach, by running it on places instead of nodes. Keeping more than a test reads
 * never changes its result, so each doubt is settled that way.
 */
final class Reaches {
  /** Unions along a path multiply the places. Past this many, the whole subtree is kept. */
  private static final int MOST_PLACES = 2000;

  private final Place root = new Place(Optional.empty(), new Edge(ItemTest.ANY_NAME, false, false));
  private final List<Set<Place>> variables = new ArrayList<>();
  private int placeCount;

  private record Edge(NameTest name, boolean isAttribute, boolean atAnyDepth) {}

  private final class Place {
    private final Optional<Place> parent;
    private final Edge edge;
    private final int depth;
    private final Set<Need> needs = EnumSet.noneOf(Need.class);
    private final Map<Edge, Place> children = new LinkedHashMap<>();

    Place(Optional<Place> parent, Edge edge) {
      this.parent = parent;
      this.edge = edge;
      this.depth = parent.map(above -> above.depth + 1).orElse(1);
    }

    Place child(Edge next) {
      if (!children.containsKey(next)
          && (++placeCount > MOST_PLACES || depth == Syntax.MAX_DEPTH)) {
        root.needs.add(Need.SUBTREE);
        return root;
      }
      return children.computeIfAbsent(next, unused -> new Place(Optional.of(this), next));
    }

    Place anyBelow() {
      return child(new Edge(ItemTest.ANY_NAME, false, true));
    }

    Reach freeze() {
      List<Reach> below =
          needs.contains(Need.SUBTREE)
              ? List.of()
              : children.values().stream().map(Place::freeze).toList();
      return new Reach(
          edge.name(), edge.isAttribute(), edge.atAnyDepth(), Set.copyOf(needs), below);
    }
  }

  private Reaches() {}

  static Reach of(Operation program) {
    Reaches reaches = new Reaches();
    reaches.visit(program, Set.of(reaches.root));
    return reaches.root.freeze();
  }

  /** Gives the places of the nodes among the operation's items. */
  private Set<Place> visit(Operation operation, Set<Place> focus) {
    List<Operation> operands = operation.operands();
    return switch (operation.code()) {
      case FOCUS -> focus;
      case VARIABLE -> variables.get(operation.distance());
      case VALUE -> need(Set.of(root), Need.VALUE);
      case SEQUENCE, UNION, INTERSECT, EXCEPT -> visitAll(operands, focus);
      case IF -> conditional(operands, focus);
      case FOR, SOME, EVERY -> bind(operation, focus);
      case PATH -> path(operands, focus);
      case STEP -> filter(step(operation, focus), operands);
      case FILTER -> filter(visit(operands.get(0), focus), operands.subList(1, operands.size()));
      case CALL -> call(operation, focus);
      case OR, AND, NOT, COMPARE_NODES, INSTANCE_OF -> need(visitAll(operands, focus));
      default -> need(visitAll(operands, focus), Need.VALUE);
    };
  }

  private Set<Place> visitAll(List<Operation> operations, Set<Place> focus) {
    Set<Place> found = new LinkedHashSet<>();
    for (Operation operation : operations) {
      found.addAll(visit(operation, focus));
    }
    return found;
  }

  /** For an operation that gives atoms, after it has read so much of these nodes. */
  private static Set<Place> need(Set<Place> places, Need... needs) {
    places.forEach(place -> place.needs.addAll(List.of(needs)));
    return Set.of();
  }

  private Set<Place> conditional(List<Operation> operands, Set<Place> focus) {
    visit(operands.get(0), focus);
    return visitAll(operands.subList(1, operands.size()), focus);
  }

  private Set<Place> bind(Operation operation, Set<Place> focus) {
    variables.add(0, visit(operation.operands().get(0), focus));
    Set<Place> found = visit(operation.operands().get(1), focus);
    variables.remove(0);
    return operation.code() == Operation.Code.FOR ? found : Set.of();
  }

  private Set<Place> filter(Set<Place> places, List<Operation> predicates) {
    visitAll(predicates, places);
    return places;
  }

  private Set<Place> call(Operation call, Set<Place> focus) {
    List<Operation> operands = call.operands();
    return switch ((Function) call.variant().orElseThrow()) {
      case BOOLEAN, EXISTS, EMPTY, COUNT, NILLED, LOCAL_NAME, NAMESPACE_URI ->
          need(visitAll(operands, focus));
      case NAME, NODE_NAME -> need(visitAll(operands, focus), Need.PREFIX);
      case REVERSE, SUBSEQUENCE -> {
        need(visitAll(operands.subList(1, operands.size()), focus), Need.VALUE);
        yield visit(operands.get(0), focus);
      }
      case ROOT -> {
        visitAll(operands, focus);
        yield Set.of(root);
      }
      default -> need(visitAll(operands, focus), Need.VALUE);
    };
  }

  /** A // before named elements or attributes reads only those, and not every node on the way. */
  private Set<Place> path(List<Operation> steps, Set<Place> focus) {
    Set<Place> places = focus;
    boolean atAnyDepth = false;
    for (int i = 0; i < steps.size(); i++) {
      Operation step = steps.get(i);
      if (atAnyDepth) {
        places = filter(down(places, step.test(), step.is(Axis.ATTRIBUTE), true), step.operands());
        atAnyDepth = false;
      } else if (i + 1 < steps.size() && isAnyDepth(step) && goesDown(steps.get(i + 1))) {
        atAnyDepth = true;
      } else {
        places = visit(step, places);
      }
    }
    return places;
  }

  private static boolean isAnyDepth(Operation step) {
    return step.is(Axis.DESCENDANT_OR_SELF)
        && step.test().sort() == Sort.NODE
        && step.operands().isEmpty();
  }

  private static boolean goesDown(Operation step) {
    return step.is(Axis.CHILD) || step.is(Axis.ATTRIBUTE);
  }

  private Set<Place> step(Operation step, Set<Place> from) {
    ItemTest test = step.test();
    return switch ((Axis) step.variant().orElseThrow()) {
      case CHILD -> down(from, test, false, false);
      case ATTRIBUTE -> down(from, test, true, false);
      case SELF -> from;
      case DESCENDANT -> down(from, test, false, true);
      case DESCENDANT_OR_SELF -> union(from, down(from, test, false, true));
      case FOLLOWING_SIBLING, PRECEDING_SIBLING -> down(parents(from), test, false, false);
      case FOLLOWING, PRECEDING -> down(Set.of(root), test, false, true);
      case PARENT -> parents(from);
      case ANCESTOR -> ancestors(from);
      case ANCESTOR_OR_SELF -> union(from, ancestors(from));
    };
  }

  private static Set<Place> down(
      Set<Place> from, ItemTest test, boolean isAttribute, boolean atAnyDepth) {
    boolean takesText = !isAttribute && (test.sort() == Sort.TEXT || test.sort() == Sort.NODE);
    Set<Place> found = new LinkedHashSet<>();
    for (Place place : from) {
      if (takesText) {
        place.needs.add(Need.SUBTREE);
        found.add(place.anyBelow());
      } else if (test.sort() != Sort.NOTHING) {
        found.add(place.child(new Edge(test.name(), isAttribute, atAnyDepth)));
      }
    }
    return found;
  }

  private static Set<Place> parents(Set<Place> from) {
    Set<Place> found = new LinkedHashSet<>();
    for (Place place : from) {
      place.parent.ifPresent(found::add);
      place
          .parent
          .filter(unused -> place.edge.atAnyDepth())
          .ifPresent(above -> found.add(above.anyBelow()));
    }
    return found;
  }

  private static Set<Place> ancestors(Set<Place> from) {
    Set<Place> found = parents(from);
    for (boolean grows = true; grows; ) {
      grows = found.addAll(parents(found));
    }
    return found;
  }

  private static Set<Place> union(Set<Place> first, Set<Place> second) {
    Set<Place> both = new LinkedHashSet<>(first);
    both.addAll(second);
    return both;
  }
}
