package xscream.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import xscream.binding.Binding;
import xscream.binding.Scope;
import xscream.content.ContentModel;
import xscream.schema.ComplexType;
import xscream.schema.Element;
import xscream.schema.ElementId;
import xscream.schema.Name;
import xscream.schema.Schema;
import xscream.schema.TypeId;

/** Chooses the types that get direct code, which costs the C compiler far more time than tables. */
final class Budget {
  /** In steps: one for each child that a type can have, and one for every two of its attributes. */
  private static final int STEPS = 800;

  /** What no sample shows is only guessed to be used, and the more there is, the less it gets. */
  private static final int LEAST_GUESSED_STEPS = 280;

  private static final Set<ContentModel.Kind> DIRECT_MODELS =
      Set.of(ContentModel.Kind.ONE_COUNTER, ContentModel.Kind.ALL);

  private Budget() {}

  /**
   * Those where the samples spend most for their cost come first, then by the forecast, then those
   * nearest the roots.
   */
  static List<ComplexType> choose(Binding binding, Profile profile) {
    Scope scope = binding.scope();
    List<TypeId> likelyRoots = roots(scope, false);
    List<ComplexType> nearest = nearestFirst(scope, likelyRoots);
    Forecast forecast = new Forecast(scope, likelyRoots, nearest);
    List<ComplexType> types = new ArrayList<>(nearest);
    Map<TypeId, Integer> costs =
        types.stream().collect(Collectors.toMap(ComplexType::id, type -> cost(scope, type)));
    types.sort(
        Comparator.<ComplexType>comparingDouble(
                type -> -(double) profile.weight(type.id()) / costs.getOrDefault(type.id(), 1))
            .thenComparingDouble(
                type -> -forecast.weight(type.id()) / costs.getOrDefault(type.id(), 1)));
    int total = costs.values().stream().mapToInt(Integer::intValue).sum();
    int guessed = Math.max(LEAST_GUESSED_STEPS, STEPS * STEPS / Math.max(total, STEPS));
    return spend(binding, types, type -> profile.weight(type.id()) > 0 ? STEPS : guessed);
  }

  /** Takes each type in turn that keeps the total within its limit. */
  private static List<ComplexType> spend(
      Binding binding, List<ComplexType> types, ToIntFunction<ComplexType> limit) {
    Scope scope = binding.scope();
    List<ComplexType> chosen = new ArrayList<>();
    Set<TypeId> paid = new HashSet<>();
    int spent = 0;
    for (ComplexType type : types) {
      int left = limit.applyAsInt(type) - spent;
      if (cost(scope, type) > left || !isPossible(scope, type)) {
        continue;
      }
      List<TypeId> unpaid =
          scope.children(type).stream()
              .map(Element::type)
              .map(id -> DirectPlan.attributeOwner(binding, id))
              .distinct()
              .filter(id -> !paid.contains(id))
              .toList();
      int cost =
          cost(scope, type) + unpaid.stream().mapToInt(id -> attributes(scope, id)).sum() / 2;
      if (cost <= left) {
        chosen.add(type);
        paid.addAll(unpaid);
        spent += cost;
      }
    }
    chosen.sort(Comparator.comparingInt(type -> type.id().index()));
    return chosen;
  }

  private static int cost(Scope scope, ComplexType type) {
    return 1 + scope.children(type).size();
  }

  private static int attributes(Scope scope, TypeId type) {
    return scope.schema().type(type) instanceof ComplexType complex
        ? complex.attributes().size()
        : 0;
  }

  /** Direct code takes the first particle that a name matches, so no two may compete for one. */
  private static boolean isPossible(Scope scope, ComplexType type) {
    Optional<ContentModel> model =
        scope.model(type).filter(found -> DIRECT_MODELS.contains(found.kind()));
    if (type.isAbstract()
        || model.isEmpty()
        || (model.get().positions() > 0 && scope.children(type).isEmpty())) {
      return false;
    }
    List<ContentModel.State> states = model.get().states();
    for (ContentModel.State state : states) {
      List<Name> names =
          state.targets().stream()
              .flatMap(target -> states.get(target).element().stream())
              .flatMap(head -> scope.candidates(head).stream())
              .map(Element::name)
              .toList();
      if (Set.copyOf(names).size() < names.size()) {
        return false;
      }
    }
    return true;
  }

  /** Roots that no content model refers to come first: they are the likely ones. */
  private static List<ComplexType> nearestFirst(Scope scope, List<TypeId> likelyRoots) {
    Set<TypeId> found = new LinkedHashSet<>();
    search(scope, likelyRoots, found);
    search(scope, roots(scope, true), found);
    return found.stream().map(id -> (ComplexType) scope.schema().type(id)).toList();
  }

  private static List<TypeId> roots(Scope scope, boolean inner) {
    Set<ElementId> referred =
        scope.complexTypes().stream()
            .flatMap(type -> scope.children(type).stream())
            .map(Element::id)
            .collect(Collectors.toSet());
    return scope.roots().stream()
        .filter(root -> referred.contains(root) == inner)
        .map(root -> scope.schema().element(root).type())
        .toList();
  }

  private static void search(Scope scope, List<TypeId> starts, Set<TypeId> found) {
    Queue<TypeId> queue = new ArrayDeque<>(starts);
    while (!queue.isEmpty()) {
      if (scope.schema().type(queue.remove()) instanceof ComplexType type
          && !type.id().equals(Schema.ANY_TYPE)
          && found.add(type.id())) {
        scope.children(type).forEach(child -> queue.add(child.type()));
        scope.children(type).forEach(child -> queue.addAll(scope.alternativeTypes(child)));
        scope.namedDescendants(type.id()).forEach(derived -> queue.add(derived.id()));
      }
    }
  }
}
