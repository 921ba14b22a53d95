package xscream.content;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import xscream.content.ContentModel.Counts;
import xscream.content.ContentModel.Edge;
import xscream.content.ContentModel.GroupSpan;
import xscream.content.ContentModel.Kind;
import xscream.content.ContentModel.State;
import xscream.schema.Particle;
import xscream.schema.SchemaException;
import xscream.schema.Term;
import xscream.schema.Wildcard;

/**
 * Glushkov's construction, with a counter for each particle whose counts are not 0, 1 or unbounded.
 */
final class ContentModelBuilder {
  private static final int MOST_POSITIONS = 50_000;
  private static final int MOST_EDGES = 5_000_000;
  private static final int MOST_NESTED_COUNTERS = 255;
  private static final Counts ONCE = new Counts(0, 1);

  private final List<Position> positions = new ArrayList<>();
  private final List<GroupSpan> groups = new ArrayList<>();
  private boolean countsGroups;
  private int edgeCount;

  private record Position(Optional<Term> term, List<Counts> counters, Set<Edge> edges) {}

  private record Fragment(boolean nullable, List<Integer> first, List<Integer> last) {}

  ContentModel build(Particle particle) {
    positions.add(new Position(Optional.empty(), List.of(), new LinkedHashSet<>()));
    Particle plain = unwrapped(particle);
    if (plain.term() instanceof Term.Group group && group.compositor() == Term.Compositor.ALL) {
      return all(plain, false);
    }
    Fragment whole = visit(particle, List.of());
    link(List.of(0), whole.first(), 0, false, particle);
    boolean sets = countsGroups || IntStream.range(1, positions.size()).anyMatch(this::isAmbiguous);
    Set<Integer> last = new HashSet<>(whole.last());
    List<State> states = new ArrayList<>();
    for (int i = 0; i < positions.size(); i++) {
      states.add(state(i, i == 0 ? whole.nullable() : last.contains(i), sets));
    }
    return new ContentModel(
        sets ? Kind.COUNTER_SETS : Kind.ONE_COUNTER,
        List.copyOf(states),
        List.copyOf(groups),
        Optional.empty());
  }

  static ContentModel all(Particle particle, boolean counted) {
    List<Particle> members = ContentModel.membersOf(particle);
    List<Edge> edges =
        IntStream.rangeClosed(1, members.size())
            .mapToObj(i -> new Edge(i, 0, false))
            .sorted(
                Comparator.comparing(
                    edge -> members.get(edge.target() - 1).term() instanceof Wildcard))
            .toList();
    List<State> states = new ArrayList<>();
    states.add(new State(Optional.empty(), edges, isNullable(particle), ONCE, List.of()));
    for (Particle member : members) {
      states.add(
          new State(
              Optional.of(member.term()),
              edges,
              true,
              new Counts(member.min(), member.max()),
              List.of()));
    }
    boolean isPlain =
        !counted
            && members.stream()
                .allMatch(member -> member.max() == 1 && member.term() instanceof Term.ElementTerm);
    return new ContentModel(
        isPlain ? Kind.ALL : Kind.COUNTED_ALL, List.copyOf(states), List.of(), Optional.empty());
  }

  /** A group around one particle that matches at most once only lends it its counts. */
  private static Particle unwrapped(Particle particle) {
    if (particle.term() instanceof Term.Group group && group.particles().size() == 1) {
      Particle inner = group.particles().get(0);
      if (inner.max() == 1) {
        return unwrapped(
            new Particle(
                particle.min() * inner.min(), particle.max(), inner.term(), inner.location()));
      }
    }
    return particle;
  }

  private static boolean isNullable(Particle particle) {
    if (particle.min() == 0 || !(particle.term() instanceof Term.Group group)) {
      return particle.min() == 0;
    }
    return group.compositor() == Term.Compositor.CHOICE
        ? group.particles().stream().anyMatch(ContentModelBuilder::isNullable)
        : group.particles().stream().allMatch(ContentModelBuilder::isNullable);
  }

  private Fragment visit(Particle written, List<Counts> outer) {
    Particle particle = unwrapped(written);
    boolean nullable = isNullable(particle);
    Counts counts =
        new Counts(nullable || particle.min() == 1 ? 0 : particle.min(), particle.max());
    boolean counted = counts.min() > 0 || (counts.max() > 1 && counts.max() != Particle.UNBOUNDED);
    List<Counts> counters =
        counted ? Stream.concat(outer.stream(), Stream.of(counts)).toList() : outer;
    require(
        counters.size() <= MOST_NESTED_COUNTERS, particle, MOST_NESTED_COUNTERS + " nested counts");

    int first = positions.size();
    Fragment body =
        particle.term() instanceof Term.Group group
            ? group(group, counters)
            : leaf(particle, counters);
    countsGroups |= counted && particle.term() instanceof Term.Group;
    if (particle.max() > 1) {
      link(body.last(), body.first(), counters.size(), counted, particle);
    }
    Stream.of(particle.term(), written.term())
        .flatMap(
            term -> term instanceof Term.Group group ? group.definition().stream() : Stream.empty())
        .forEach(definition -> groups.add(new GroupSpan(definition, first, positions.size() - 1)));
    return new Fragment(nullable, body.first(), body.last());
  }

  private Fragment leaf(Particle particle, List<Counts> counters) {
    require(positions.size() <= MOST_POSITIONS, particle, MOST_POSITIONS + " particles");
    positions.add(new Position(Optional.of(particle.term()), counters, new LinkedHashSet<>()));
    List<Integer> self = List.of(positions.size() - 1);
    return new Fragment(false, self, self);
  }

  private Fragment group(Term.Group group, List<Counts> counters) {
    boolean choice = group.compositor() == Term.Compositor.CHOICE;
    boolean nullableSoFar = true;
    List<Integer> first = new ArrayList<>();
    List<Integer> last = new ArrayList<>();
    for (Particle particle : group.particles()) {
      Fragment part = visit(particle, counters);
      if (choice || nullableSoFar) {
        first.addAll(part.first());
      }
      if (!choice) {
        link(last, part.first(), counters.size(), false, particle);
      }
      if (!choice && !part.nullable()) {
        last.clear();
      }
      last.addAll(part.last());
      nullableSoFar &= part.nullable();
    }
    return new Fragment(nullableSoFar, first, last);
  }

  private void link(
      List<Integer> sources, List<Integer> targets, int kept, boolean repeats, Particle at) {
    for (int source : sources) {
      edgeCount += targets.size();
      require(edgeCount <= MOST_EDGES, at, MOST_EDGES + " transitions");
      targets.forEach(target -> positions.get(source).edges().add(new Edge(target, kept, repeats)));
    }
  }

  private static void require(boolean within, Particle at, String limit) {
    if (!within) {
      throw new SchemaException(at.location(), "this content model needs more than " + limit);
    }
  }

  /** Whether an outer loop lets the particle start its count anew right after itself. */
  private boolean restarts(int position) {
    return positions.get(position).edges().contains(new Edge(position, 0, false));
  }

  /** As in (a{2,3})*, where a third a may go on with a run or start the next. */
  private boolean isAmbiguous(int position) {
    List<Counts> counters = positions.get(position).counters();
    return restarts(position) && !counters.isEmpty() && counters.get(0).min() > 0;
  }

  private State state(int index, boolean accepting, boolean sets) {
    Position position = positions.get(index);
    List<Edge> edges =
        position.edges().stream()
            .map(edge -> sets ? edge : new Edge(edge.target(), 0, false))
            .distinct()
            .sorted(
                Comparator.comparing(
                    edge -> positions.get(edge.target()).term().orElseThrow() instanceof Wildcard))
            .toList();
    if (sets) {
      return new State(position.term(), edges, accepting, ONCE, position.counters());
    }
    Counts run = position.counters().isEmpty() ? ONCE : position.counters().get(0);
    return new State(
        position.term(),
        edges,
        accepting,
        restarts(index) ? new Counts(0, Particle.UNBOUNDED) : run,
        List.of());
  }
}
