package xscream.content;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import xscream.schema.ElementId;
import xscream.schema.OpenContent;
import xscream.schema.Origin;
import xscream.schema.Particle;
import xscream.schema.Term;
import xscream.schema.Wildcard;

/**
 * A position automaton with counters. State 0 is the start; state n stands after the n-th element
 * or wildcard particle, counted in the schema's order.
 *
 * @param groups the named groups that it was built from, inner ones first
 * @param open with open content, the last state has its wildcard. It has no edges, and none leads
 *     to it.
 */
public record ContentModel(
    Kind kind, List<State> states, List<GroupSpan> groups, Optional<OpenContent.Mode> open) {

  /** Builds the automaton of a particle, whose size does not depend on its occurrence counts. */
  public static ContentModel of(Particle particle) {
    return new ContentModelBuilder().build(particle);
  }

  /** The same as COUNTED_ALL, if the particle is an xs:all. */
  public static ContentModel counted(Particle particle) {
    return particle.term() instanceof Term.Group group && group.compositor() == Term.Compositor.ALL
        ? ContentModelBuilder.all(particle, true)
        : of(particle);
  }

  /** The particles of an xs:all, with those of the groups that it refers to. */
  public static List<Particle> membersOf(Particle all) {
    return all.term() instanceof Term.Group group
        ? group.particles().stream().flatMap(member -> membersOf(member).stream()).toList()
        : List.of(all);
  }

  /** The same with open content. */
  public ContentModel with(OpenContent content) {
    State last =
        new State(Optional.of(content.wildcard()), List.of(), true, new Counts(0, 1), List.of());
    return new ContentModel(
        kind == Kind.ALL ? Kind.COUNTED_ALL : kind,
        Stream.concat(states.stream(), Stream.of(last)).toList(),
        groups,
        Optional.of(content.mode()));
  }

  /** The same with each wildcard changed. */
  public ContentModel withWildcards(UnaryOperator<Wildcard> change) {
    List<State> changed =
        states.stream()
            .map(
                state ->
                    state.wildcard().isEmpty()
                        ? state
                        : new State(
                            Optional.of(change.apply(state.wildcard().get())),
                            state.edges(),
                            state.accepting(),
                            state.run(),
                            state.counters()))
            .toList();
    return new ContentModel(kind, changed, groups, open);
  }

  /** How occurrences are counted. */
  public enum Kind {
    /** One count is enough: how often in a row the current particle has matched. */
    ONE_COUNTER,
    /** Groups are counted too, and several counts may be possible at once. */
    COUNTER_SETS,
    /** An xs:all: each member may stand once, and must if the minimum of its run is 1. */
    ALL,
    /**
     * An xs:all of XSD 1.1: a member's run says how often it stands in all, and it may be a
     * wildcard.
     */
    COUNTED_ALL
  }

  /** Occurrence counts. A minimum that every match meets is 0. */
  public record Counts(long min, long max) {}

  /**
   * A way on. With counter sets the first {@code kept} counters stay, the last of them going up by
   * one if the edge {@code repeats}; the source's others must have reached their minimum.
   */
  public record Edge(int target, int kept, boolean repeats) {}

  /**
   * A state.
   *
   * @param term the element or wildcard that leads here; empty for the start
   * @param edges those to wildcards last
   * @param run with ONE_COUNTER, how often in a row its term may match
   * @param counters with COUNTER_SETS, the counted particles around it, outermost first
   */
  public record State(
      Optional<Term> term, List<Edge> edges, boolean accepting, Counts run, List<Counts> counters) {

    /** The element that leads here, if one does. */
    public Optional<ElementId> element() {
      return term.orElse(null) instanceof Term.ElementTerm found
          ? Optional.of(found.element())
          : Optional.empty();
    }

    /** The wildcard that leads here, if one does. */
    public Optional<Wildcard> wildcard() {
      return term.filter(Wildcard.class::isInstance).map(Wildcard.class::cast);
    }

    public List<Integer> targets() {
      BitSet seen = new BitSet();
      List<Integer> targets = new ArrayList<>(edges.size());
      for (Edge edge : edges) {
        if (!seen.get(edge.target())) {
          seen.set(edge.target());
          targets.add(edge.target());
        }
      }
      return targets;
    }
  }

  /** The states, {@code first} to {@code last}, of one use of a named group. */
  public record GroupSpan(Origin definition, int first, int last) {
    public List<Integer> states() {
      return IntStream.rangeClosed(first, last).boxed().toList();
    }
  }

  /** The number of element and wildcard particles, without open content. */
  public int positions() {
    return states.size() - (open.isPresent() ? 2 : 1);
  }
}
