package xscream.tables;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import xscream.binding.Field;
import xscream.binding.Layout;
import xscream.binding.Scope;
import xscream.content.ContentModel;
import xscream.schema.ComplexType;
import xscream.schema.Name;
import xscream.schema.Wildcard;

/** How the fields of one type appear in JSON, so that no key stands twice and no order is lost. */
public final class JsonKeys {
  private final List<Set<Name>> names = new ArrayList<>();
  private final List<List<Wildcard>> wildcards = new ArrayList<>();
  private final BitSet inOrder = new BitSet();
  private final BitSet qualified = new BitSet();

  /** Plans for one type. */
  public JsonKeys(Scope scope, ComplexType type, Layout layout) {
    for (int slot = 0; slot < layout.slots().size(); slot++) {
      names.add(new HashSet<>());
      wildcards.add(new ArrayList<>());
    }
    List<ContentModel.State> states = scope.model(type).map(ContentModel::states).orElse(List.of());
    for (int i = 1; i < states.size(); i++) {
      int slot = layout.stateSlots().get(i);
      states.get(i).wildcard().ifPresent(wildcards.get(slot)::add);
      states
          .get(i)
          .element()
          .map(scope::candidates)
          .orElse(List.of())
          .forEach(element -> names.get(slot).add(element.name()));
    }
    planElements(layout);
    if (scope
        .model(type)
        .filter(model -> model.kind() == ContentModel.Kind.COUNTED_ALL)
        .isEmpty()) {
      joinItems(layout);
    }
    List<String> locals =
        type.attributes().stream().map(use -> use.attribute().name().local()).toList();
    Set<String> clashing = repeated(locals.stream());
    for (int i = 0; i < locals.size(); i++) {
      qualified.set(layout.attributeSlots().get(i), clashing.contains(locals.get(i)));
    }
  }

  /** Whether the slot's elements go under "#items". */
  public boolean isInOrder(int slot) {
    return inOrder.get(slot);
  }

  /** Whether the slot's key needs its namespace. */
  public boolean isQualified(int slot) {
    return qualified.get(slot);
  }

  private static <T> Set<T> repeated(Stream<T> items) {
    Set<T> seen = new HashSet<>();
    return items.filter(item -> !seen.add(item)).collect(Collectors.toSet());
  }

  private void planElements(Layout layout) {
    List<Name> all = names.stream().flatMap(Set::stream).toList();
    Set<Name> inSeveralSlots = repeated(all.stream());
    Set<String> clashing = repeated(all.stream().distinct().map(Name::local));
    Set<String> namespaces = all.stream().map(Name::namespace).collect(Collectors.toSet());
    long wildSlots = wildcards.stream().filter(list -> !list.isEmpty()).count();
    for (int slot = 0; slot < names.size(); slot++) {
      Set<Name> own = names.get(slot);
      boolean wild = !wildcards.get(slot).isEmpty();
      Optional<Field.Array> array = layout.slots().get(slot).field().array();
      boolean varies = array.isPresent() && (array.get().tagged() || wild || own.size() > 1);
      boolean overlaps =
          wildcards.get(slot).stream().anyMatch(any -> namespaces.stream().anyMatch(any::allows));
      boolean shared =
          own.stream().anyMatch(inSeveralSlots::contains) || (wild && wildSlots > 1) || overlaps;
      inOrder.set(slot, varies || shared);
      qualified.set(slot, own.stream().map(Name::local).anyMatch(clashing::contains));
    }
  }

  /**
   * There is only one "#items". The walk itself gathers there open content, and the members of a
   * counted xs:all.
   */
  private void joinItems(Layout layout) {
    BitSet declared =
        inOrder.get(0, layout.slots().size() - (layout.openContent().isPresent() ? 1 : 0));
    if (!declared.isEmpty()) {
      inOrder.set(declared.nextSetBit(0), declared.length());
    }
  }
}
