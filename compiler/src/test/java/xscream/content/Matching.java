package xscream.content;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import xscream.content.ContentModel.Counts;
import xscream.content.ContentModel.Edge;
import xscream.content.ContentModel.State;
import xscream.schema.ElementId;
import xscream.schema.Particle;
import xscream.schema.Term;

/** Two ways to say whether children match: by a particle's definition, and by its automaton. */
final class Matching {
  private Matching() {}

  static boolean byDefinition(Particle particle, List<ElementId> word) {
    return ends(particle, word, Set.of(0)).contains(word.size());
  }

  /** Where matches can end that begin at one of the starts. */
  private static Set<Integer> ends(Particle particle, List<ElementId> word, Set<Integer> starts) {
    Set<Integer> found = new HashSet<>();
    Set<Integer> reached = starts;
    long most = Math.min(particle.max(), particle.min() + word.size());
    for (long count = 0; count <= most && !reached.isEmpty(); count++) {
      if (count >= particle.min()) {
        found.addAll(reached);
      }
      reached = endsOfOne(particle.term(), word, reached);
    }
    return found;
  }

  private static Set<Integer> endsOfOne(Term term, List<ElementId> word, Set<Integer> starts) {
    Set<Integer> found = new HashSet<>();
    if (!(term instanceof Term.Group group)) {
      starts.stream()
          .filter(at -> at < word.size() && term.equals(new Term.ElementTerm(word.get(at), "")))
          .forEach(at -> found.add(at + 1));
    } else if (group.compositor() == Term.Compositor.CHOICE) {
      group.particles().forEach(branch -> found.addAll(ends(branch, word, starts)));
    } else {
      Set<Integer> reached = starts;
      for (Particle part : group.particles()) {
        reached = ends(part, word, reached);
      }
      found.addAll(reached);
    }
    return found;
  }

  private record Place(int state, List<Long> counts) {}

  static boolean byAutomaton(ContentModel model, List<ElementId> word) {
    Set<Place> places = Set.of(new Place(0, List.of()));
    for (ElementId element : word) {
      Set<Place> next = new HashSet<>();
      for (Place place : places) {
        model.states().get(place.state()).edges().stream()
            .filter(
                edge -> model.states().get(edge.target()).element().equals(Optional.of(element)))
            .forEach(edge -> follow(model, place, edge).ifPresent(next::add));
      }
      places = next;
    }
    return places.stream()
        .anyMatch(
            place -> model.states().get(place.state()).accepting() && mayDrop(model, place, 0));
  }

  /** A run is one counter, which an edge to its own state repeats. */
  private static Optional<Place> follow(ContentModel model, Place place, Edge edge) {
    boolean runsOn =
        model.kind() == ContentModel.Kind.ONE_COUNTER && edge.target() == place.state();
    int kept = runsOn ? 1 : edge.kept();
    List<Counts> limits = counters(model, edge.target());
    List<Long> counts = new ArrayList<>(place.counts().subList(0, kept));
    if (runsOn || edge.repeats()) {
      counts.set(kept - 1, counts.get(kept - 1) + 1);
    }
    boolean fits = kept == 0 || counts.get(kept - 1) <= limits.get(kept - 1).max();
    while (counts.size() < limits.size()) {
      counts.add(1L);
    }
    return fits && mayDrop(model, place, kept)
        ? Optional.of(new Place(edge.target(), counts))
        : Optional.empty();
  }

  private static boolean mayDrop(ContentModel model, Place place, int first) {
    for (int i = first; i < place.counts().size(); i++) {
      if (place.counts().get(i) < counters(model, place.state()).get(i).min()) {
        return false;
      }
    }
    return true;
  }

  private static List<Counts> counters(ContentModel model, int index) {
    State state = model.states().get(index);
    return model.kind() == ContentModel.Kind.ONE_COUNTER ? List.of(state.run()) : state.counters();
  }
}
