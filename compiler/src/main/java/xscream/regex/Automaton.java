package xscream.regex;

import java.util.List;

/** A compiled pattern, which matches whole values in linear time. */
public sealed interface Automaton {
  Alphabet alphabet();

  /**
   * A minimal DFA. State 0 is dead and state 1 is the start.
   *
   * @param next the target at {@code state * alphabet.size() + class}; there are at most 65,535
   */
  record Dfa(Alphabet alphabet, List<Integer> next, List<Boolean> accepting) implements Automaton {}

  /** A Thompson NFA, for a pattern whose DFA would pass the cap. Node 0 accepts. */
  record Nfa(Alphabet alphabet, List<Node> nodes, int start) implements Automaton {}

  /** A node of an NFA. */
  sealed interface Node {}

  /** The end of a match. */
  record Accept() implements Node {}

  /** Takes one character of any of these classes, which are sorted. */
  record Take(List<Integer> classes, int next) implements Node {}

  /** Goes both ways without taking a character. */
  record Fork(int first, int second) implements Node {}
}
