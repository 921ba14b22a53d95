package xscream.regex;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import xscream.regex.Automaton.Dfa;
import xscream.regex.Automaton.Nfa;
import xscream.regex.Automaton.Take;

/** The subset construction, which gives up before it takes much memory or time. */
final class Determinizer {
  /** More than a finished table may have, since minimizing often shrinks it. */
  private static final int MAX_CELLS = 4 * Regex.MAX_DFA_CELLS;

  /** Stops patterns such as (a?){9999}, whose few states are each a huge set. */
  private static final int MAX_VISITS = 4_000_000;

  private final Nfa nfa;
  private final Closure closure;
  private final List<List<Integer>> subsets = new ArrayList<>();
  private final Map<List<Integer>, Integer> states = new HashMap<>();
  private final List<Integer> next = new ArrayList<>();

  private Determinizer(Nfa nfa) {
    this.nfa = nfa;
    this.closure = new Closure(nfa.nodes());
  }

  static Optional<Dfa> determinize(Nfa nfa) {
    return new Determinizer(nfa).run();
  }

  private Optional<Dfa> run() {
    stateOf(List.of());
    stateOf(List.of(nfa.start()));
    for (int state = 0; state < subsets.size(); state++) {
      for (List<Integer> seeds : successorsByClass(subsets.get(state))) {
        next.add(stateOf(seeds));
        if ((long) subsets.size() * nfa.alphabet().size() > MAX_CELLS
            || closure.visits() > MAX_VISITS) {
          return Optional.empty();
        }
      }
    }
    List<Boolean> accepting = subsets.stream().map(subset -> subset.contains(0)).toList();
    return Optional.of(new Dfa(nfa.alphabet(), next, accepting));
  }

  private List<List<Integer>> successorsByClass(List<Integer> subset) {
    List<List<Integer>> successors = new ArrayList<>();
    for (int i = 0; i < nfa.alphabet().size(); i++) {
      successors.add(new ArrayList<>());
    }
    for (int node : subset) {
      if (nfa.nodes().get(node) instanceof Take take) {
        take.classes().forEach(taken -> successors.get(taken).add(take.next()));
      }
    }
    return successors;
  }

  private int stateOf(List<Integer> seeds) {
    return states.computeIfAbsent(
        closure.of(seeds),
        subset -> {
          subsets.add(subset);
          return subsets.size() - 1;
        });
  }
}
