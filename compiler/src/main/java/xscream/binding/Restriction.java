package xscream.binding;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import xscream.binding.Field.Role;
import xscream.binding.Layout.Slot;
import xscream.content.ContentModel;
import xscream.schema.ComplexType;
import xscream.schema.Element;
import xscream.schema.ElementId;
import xscream.schema.Name;
import xscream.schema.SimpleType;
import xscream.schema.Wildcard;

/**
 * Fits a restriction into its base's struct. Where some part has no one field there, as with an
 * attribute that only the base's wildcard allows, the restriction needs a struct of its own.
 */
final class Restriction {
  private final Scope scope;
  private final ContentModel model;
  private final ContentModel baseModel;
  private final Layout baseLayout;
  private final Map<Integer, BitSet> takers = new HashMap<>();
  private final Map<Name, BitSet> baseStates = new HashMap<>();
  private final List<Integer> baseWildcards = new ArrayList<>();

  private Restriction(Scope scope, ContentModel model, ContentModel baseModel, Layout baseLayout) {
    this.scope = scope;
    this.model = model;
    this.baseModel = baseModel;
    this.baseLayout = baseLayout;
    for (int state = 1; state <= baseModel.positions(); state++) {
      Optional<ElementId> head = baseModel.states().get(state).element();
      if (head.isEmpty()) {
        baseWildcards.add(state);
      }
      for (Element candidate : head.map(scope::candidates).orElse(List.of())) {
        baseStates.computeIfAbsent(candidate.name(), name -> new BitSet()).set(state);
      }
    }
  }

  static Optional<Layout> share(Scope scope, ComplexType type, ComplexType base, Layout layout) {
    Map<Name, Slot> baseAttributes = new HashMap<>();
    for (int i = 0; i < base.attributes().size(); i++) {
      baseAttributes.put(base.attributes().get(i).attribute().name(), layout.ofAttribute(i));
    }
    List<Slot> attributes =
        type.attributes().stream()
            .flatMap(use -> Stream.ofNullable(baseAttributes.get(use.attribute().name())))
            .toList();
    Set<Role> roles = otherRoles(type);
    Optional<ContentModel> model = scope.model(type).filter(found -> found.positions() > 0);
    Optional<List<Slot>> positions =
        model.isEmpty()
            ? Optional.of(List.of())
            : scope
                .model(base)
                .map(baseModel -> new Restriction(scope, model.get(), baseModel, layout))
                .flatMap(Restriction::positions);
    if (scope.model(type).flatMap(ContentModel::open).isPresent()) {
      positions =
          positions.flatMap(
              declared ->
                  layout
                      .openContent()
                      .map(open -> Stream.concat(declared.stream(), Stream.of(open)).toList()));
    }
    if (attributes.size() < type.attributes().size()
        || positions.isEmpty()
        || !roles.stream().allMatch(role -> layout.find(role).isPresent())) {
      return Optional.empty();
    }
    Set<Slot> used =
        Stream.concat(attributes.stream(), positions.get().stream()).collect(Collectors.toSet());
    List<Slot> slots =
        layout.slots().stream()
            .filter(slot -> used.contains(slot) || roles.contains(slot.field().role()))
            .toList();
    return Optional.of(Layout.of(layout.struct(), true, slots, positions.get(), attributes));
  }

  /** What the type needs besides fields for its attributes and children. */
  private static Set<Role> otherRoles(ComplexType type) {
    Set<Role> roles = new HashSet<>();
    type.attributeWildcard().ifPresent(wildcard -> roles.add(Role.ANY_ATTRIBUTES));
    if (type.content() instanceof ComplexType.Simple) {
      roles.add(Role.VALUE);
    } else if (type.content() instanceof ComplexType.Children children && children.mixed()) {
      roles.add(Role.TEXT);
    }
    return roles;
  }

  private record Pair(int state, int baseState) {}

  /** Runs both automata side by side, to see which of the base's particles each one stands for. */
  private Optional<List<Slot>> positions() {
    SortedMap<Integer, Slot> slots = new TreeMap<>();
    Set<Pair> seen = new HashSet<>();
    Queue<Pair> queue = new ArrayDeque<>(List.of(new Pair(0, 0)));
    while (!queue.isEmpty()) {
      Pair pair = queue.remove();
      for (int target : model.states().get(pair.state()).targets()) {
        Optional<Integer> match = match(pair.baseState(), target);
        if (match.isEmpty() || !fits(target, baseLayout.ofState(match.get()).field())) {
          return Optional.empty();
        }
        Slot slot = baseLayout.ofState(match.get());
        if (!Objects.equals(slots.computeIfAbsent(target, unused -> slot), slot)) {
          return Optional.empty();
        }
        if (seen.add(new Pair(target, match.get()))) {
          queue.add(new Pair(target, match.get()));
        }
      }
    }
    return slots.size() == model.positions() && fillsSinglesOnce(slots)
        ? Optional.of(List.copyOf(slots.values()))
        : Optional.empty();
  }

  /**
   * Members of an xs:all come in any order, so the automata do not show whether two would meet in
   * one field.
   */
  private boolean fillsSinglesOnce(SortedMap<Integer, Slot> slots) {
    Set<Slot> taken = new HashSet<>();
    return model.kind() != ContentModel.Kind.COUNTED_ALL
        || slots.entrySet().stream()
            .filter(entry -> entry.getValue().field().array().isEmpty())
            .allMatch(
                entry ->
                    model.states().get(entry.getKey()).run().max() == 1
                        && taken.add(entry.getValue()));
  }

  /** The first state after one of the base that takes what leads to {@code state}. */
  private Optional<Integer> match(int baseState, int state) {
    BitSet taking = takers.computeIfAbsent(state, this::takers);
    for (ContentModel.Edge edge : baseModel.states().get(baseState).edges()) {
      if (taking.get(edge.target())) {
        return Optional.of(edge.target());
      }
    }
    return Optional.empty();
  }

  /** The states of the base that take it. */
  private BitSet takers(int state) {
    Optional<Name> name =
        model.states().get(state).element().map(id -> scope.schema().element(id).name());
    BitSet found = new BitSet();
    name.map(baseStates::get).ifPresent(found::or);
    for (int other : baseWildcards) {
      Wildcard wildcard = baseModel.states().get(other).wildcard().orElseThrow();
      found.set(other, name.isEmpty() || wildcard.allows(name.get()));
    }
    return found;
  }

  /**
   * A counted xs:all keeps the order of its children by itself, and its fields say nothing of it.
   */
  private boolean keepsOrder(Field field) {
    if (model.kind() == ContentModel.Kind.COUNTED_ALL || model.positions() == 1) {
      return true;
    }
    return baseModel.kind() != ContentModel.Kind.COUNTED_ALL
        && ((model.kind() == ContentModel.Kind.ALL) == field.rank().isPresent()
            || field.array().isPresent());
  }

  private boolean fits(int state, Field field) {
    if (!keepsOrder(field)) {
      return false;
    }
    Optional<Element> found = model.states().get(state).element().map(scope.schema()::element);
    if (field.form() == Field.Form.ANY || found.isEmpty()) {
      return field.form() == Field.Form.ANY;
    }
    Element element = found.get();
    boolean bothSimple =
        Stream.of(element.type(), field.type())
            .allMatch(id -> scope.schema().type(id) instanceof SimpleType);
    return element.substitutes().isEmpty()
        && (!element.nillable() || field.nil().isPresent())
        && (bothSimple || element.type().equals(field.type()));
  }
}
