package xscream.tables;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import xscream.binding.Scope;
import xscream.content.Components;
import xscream.content.ContentModel;
import xscream.schema.Element;
import xscream.schema.Name;

/**
 * How the index in a path such as /order/line[3] is counted. For most particles it is the length of
 * the current run; a name that can come back after others needs a counter of its own.
 */
public final class NameCounters {
  private final Map<Name, Integer> slots = new HashMap<>();
  private final BitSet indexed = new BitSet();
  private final int count;

  /** Plans for one content model. */
  public NameCounters(Scope scope, ContentModel model) {
    List<ContentModel.State> states = model.states();
    if (model.kind() == ContentModel.Kind.ALL) {
      count = model.positions(); // the engine marks there which members it has seen
      return;
    }
    if (model.kind() == ContentModel.Kind.COUNTED_ALL) {
      count = planMembers(scope, states);
      return;
    }
    Components loops =
        new Components(
            states.size(),
            state -> states.get(state).targets().stream().filter(next -> next != state).toList());
    IntFunction<List<Name>> names =
        state ->
            states.get(state).element().stream()
                .flatMap(id -> scope.candidates(id).stream())
                .map(Element::name)
                .toList();
    Map<Name, Long> uses =
        IntStream.range(1, states.size())
            .mapToObj(names)
            .flatMap(List::stream)
            .collect(Collectors.groupingBy(name -> name, Collectors.counting()));
    for (int state = 1; state < states.size(); state++) {
      List<Name> own = names.apply(state);
      boolean runs = states.get(state).targets().contains(state);
      if (loops.isCyclic(state)
          || (runs && own.size() > 1)
          || own.stream().anyMatch(name -> uses.getOrDefault(name, 0L) > 1)) {
        own.forEach(name -> slots.putIfAbsent(name, slots.size()));
        indexed.set(state);
      }
      if (runs) {
        indexed.set(state);
      }
    }
    count = slots.size();
  }

  /** The first counters are the members' own. Gives how many there are in all. */
  private int planMembers(Scope scope, List<ContentModel.State> states) {
    int first = states.size() - 1;
    for (int state = 1; state < states.size(); state++) {
      if (states.get(state).run().max() > 1) {
        indexed.set(state);
        states.get(state).element().stream()
            .flatMap(head -> scope.candidates(head).stream())
            .forEach(element -> slots.putIfAbsent(element.name(), first + slots.size()));
      }
    }
    return first + slots.size();
  }

  /** How many counters a frame of this type needs. */
  public int count() {
    return count;
  }

  /** Whether the children that this state takes have an index. */
  public boolean isIndexed(int state) {
    return indexed.get(state);
  }

  /** The counter that counts a name, if the run does not. */
  public OptionalInt slot(Name name) {
    return slots.containsKey(name) ? OptionalInt.of(slots.get(name)) : OptionalInt.empty();
  }
}
