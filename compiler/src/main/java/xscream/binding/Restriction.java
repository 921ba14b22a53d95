package xscream.binding;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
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
import xscream.schema.Name;
import xscream.schema.SimpleType;

/**
 * Fits a restriction into its base's struct. Where some part has no one field there, as with an
 * attribute that only the base's wildcard allows, the restriction needs a struct of its own.
 */
final class Restriction {
  private final Scope scope;
  private final ContentModel model;
  private final ContentModel baseModel;
  private final Layout baseLayout;

  private Restriction(Scope scope, ContentModel model, ContentModel baseModel, Layout baseLayout) {
    this.scope = scope;
    this.model = model;
    this.baseModel = baseModel;
    this.baseLayout = baseLayout;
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
        Optional<Integer> match =
            baseModel.states().get(pair.baseState()).targets().stream()
                .filter(other -> takes(other, target))
                .findFirst();
        if (match.isEmpty() || !fits(target, baseLayout.ofState(match.get()).field())) {
          return Optional.empty();
        }
        Slot slot = baseLayout.ofState(match.get());
        if (!slots.computeIfAbsent(target, unused -> slot).equals(slot)) {
          return Optional.empty();
        }
        if (seen.add(new Pair(target, match.get()))) {
          queue.add(new Pair(target, match.get()));
        }
      }
    }
    return slots.size() == model.positions()
        ? Optional.of(List.copyOf(slots.values()))
        : Optional.empty();
  }

  private boolean takes(int baseState, int state) {
    ContentModel.State base = baseModel.states().get(baseState);
    Optional<Name> name =
        model.states().get(state).element().map(id -> scope.schema().element(id).name());
    if (base.element().isEmpty()) {
      return name.isEmpty() || base.wildcard().orElseThrow().allows(name.get().namespace());
    }
    return scope.candidates(base.element().get()).stream()
        .anyMatch(candidate -> name.equals(Optional.of(candidate.name())));
  }

  private boolean fits(int state, Field field) {
    if ((model.kind() == ContentModel.Kind.ALL) != field.rank().isPresent()
        && field.array().isEmpty()
        && model.positions() > 1) {
      return false; // the struct would not keep the children's order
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
