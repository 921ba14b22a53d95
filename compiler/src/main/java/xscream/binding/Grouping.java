package xscream.binding;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import xscream.content.Components;
import xscream.content.ContentModel;
import xscream.schema.Name;
import xscream.schema.Particle;
import xscream.schema.Schema;
import xscream.schema.Term;

/**
 * Sorts the particles of a content model into fields, and fields into sections, so that reading the
 * sections in turn gives the document's order back.
 *
 * <p>Particles of one name share a field. Fields that can follow each other both ways, as in a
 * repeated choice, are a strongly connected component of the automaton, and share a section.
 */
final class Grouping {
  private final Schema schema;
  private final ContentModel model;
  private final List<List<Integer>> keys = new ArrayList<>();
  private final int[] keyOfState;

  /**
   * One field, or one array of tagged items.
   *
   * @param fields for each, the states that fill it
   */
  record Section(List<List<Integer>> fields, boolean repeats) {}

  private Grouping(Schema schema, ContentModel model) {
    this.schema = schema;
    this.model = model;
    this.keyOfState = new int[model.states().size()];
    Map<Object, Integer> numbers = new HashMap<>();
    for (int state = 1; state < keyOfState.length; state++) {
      Object key = nameAt(state).map(Object.class::cast).orElse(state);
      keyOfState[state] = numbers.computeIfAbsent(key, unused -> numbers.size());
      if (keyOfState[state] == keys.size()) {
        keys.add(new ArrayList<>());
      }
      keys.get(keyOfState[state]).add(state);
    }
  }

  static List<Section> sections(Schema schema, ContentModel model, boolean mixed) {
    Grouping grouping = new Grouping(schema, model);
    List<Integer> all = IntStream.range(0, grouping.keys.size()).boxed().toList();
    if (mixed) {
      return List.of(grouping.section(all, true));
    }
    return model.kind() == ContentModel.Kind.ALL || model.kind() == ContentModel.Kind.COUNTED_ALL
        ? all.stream().map(grouping::member).toList()
        : grouping.ordered();
  }

  /** The names that every match of the particle has. */
  static Set<Name> requiredNames(Schema schema, Particle particle) {
    if (particle.min() > 0 && particle.term() instanceof Term.ElementTerm element) {
      return Set.of(schema.element(element.element()).name());
    }
    if (particle.min() == 0
        || !(particle.term() instanceof Term.Group group)
        || group.particles().isEmpty()) {
      return Set.of();
    }
    Set<Name> names = new HashSet<>(requiredNames(schema, group.particles().get(0)));
    for (Particle other : group.particles().subList(1, group.particles().size())) {
      if (group.compositor() == Term.Compositor.CHOICE) {
        names.retainAll(requiredNames(schema, other));
      } else {
        names.addAll(requiredNames(schema, other));
      }
    }
    return names;
  }

  private Section member(int key) {
    return section(
        List.of(key),
        keys.get(key).size() > 1 || model.states().get(keys.get(key).get(0)).run().max() > 1);
  }

  /** Empty for a wildcard. */
  private Optional<Name> nameAt(int state) {
    return model.states().get(state).element().map(id -> schema.element(id).name());
  }

  private List<Integer> followers(int key) {
    return keys.get(key).stream()
        .flatMap(state -> model.states().get(state).targets().stream())
        .map(state -> keyOfState[state])
        .distinct()
        .toList();
  }

  /** Each section stands before all that can follow it, and otherwise in the schema's order. */
  private List<Section> ordered() {
    List<List<Integer>> followers =
        IntStream.range(0, keys.size()).mapToObj(this::followers).toList();
    Components components = new Components(keys.size(), followers::get);
    Map<Integer, List<Integer>> members =
        IntStream.range(0, keys.size()).boxed().collect(Collectors.groupingBy(components::of));
    IntFunction<IntStream> later =
        key ->
            followers.get(key).stream()
                .mapToInt(components::of)
                .filter(next -> next != components.of(key));
    int[] waiting = new int[keys.size()];
    IntStream.range(0, keys.size()).flatMap(later).forEach(next -> waiting[next]++);
    Queue<Integer> ready =
        new PriorityQueue<>(
            members.keySet().stream().filter(first -> waiting[first] == 0).toList());
    List<Section> sections = new ArrayList<>();
    while (!ready.isEmpty()) {
      List<Integer> component = Objects.requireNonNull(members.get(ready.remove()));
      sections.add(section(component, components.isCyclic(component.get(0))));
      for (int next : component.stream().flatMapToInt(later::apply).toArray()) {
        if (--waiting[next] == 0) {
          ready.add(next);
        }
      }
    }
    return sections;
  }

  /** The wildcards of one section share a field, since their items could not be told apart. */
  private Section section(List<Integer> component, boolean repeats) {
    Map<Optional<Name>, List<Integer>> fields = new LinkedHashMap<>();
    for (int key : component) {
      Optional<Name> name = nameAt(keys.get(key).get(0));
      fields.computeIfAbsent(name, unused -> new ArrayList<>()).addAll(keys.get(key));
    }
    return new Section(List.copyOf(fields.values()), repeats);
  }
}
