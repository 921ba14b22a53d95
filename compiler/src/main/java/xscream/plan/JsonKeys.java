package xscream.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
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
          .ifPresent(
              id -> scope.candidates(id).forEach(element -> names.get(slot).add(element.name())));
    }
    planElements(layout);
    Map<String, Long> locals =
        type.attributes().stream()
            .collect(
                Collectors.groupingBy(
                    use -> use.attribute().name().local(), Collectors.counting()));
    for (int i = 0; i < type.attributes().size(); i++) {
      qualified.set(
          layout.attributeSlots().get(i),
          locals.getOrDefault(type.attributes().get(i).attribute().name().local(), 0L) > 1);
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

  private void planElements(Layout layout) {
    Map<Name, Long> slotsOfName =
        names.stream()
            .flatMap(Set::stream)
            .collect(Collectors.groupingBy(name -> name, Collectors.counting()));
    Map<String, Long> namesOfLocal =
        slotsOfName.keySet().stream()
            .collect(Collectors.groupingBy(Name::local, Collectors.counting()));
    long wildSlots = wildcards.stream().filter(list -> !list.isEmpty()).count();
    for (int slot = 0; slot < names.size(); slot++) {
      Set<Name> own = names.get(slot);
      boolean wild = !wildcards.get(slot).isEmpty();
      Optional<Field.Array> array = layout.slots().get(slot).field().array();
      boolean varies = array.isPresent() && (array.get().tagged() || wild || own.size() > 1);
      boolean shared =
          own.stream().anyMatch(name -> slotsOfName.getOrDefault(name, 0L) > 1)
              || (wild && wildSlots > 1)
              || wildcards.get(slot).stream()
                  .anyMatch(
                      wildcard ->
                          slotsOfName.keySet().stream()
                              .map(Name::namespace)
                              .anyMatch(wildcard::allows));
      inOrder.set(slot, varies || shared);
      qualified.set(
          slot, own.stream().anyMatch(name -> namesOfLocal.getOrDefault(name.local(), 0L) > 1));
    }
    if (!inOrder.isEmpty()) {
      inOrder.set(inOrder.nextSetBit(0), inOrder.length()); // there is only one "#items"
    }
  }
}
