package xscream.regex;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A compiled pattern, which matches whole values in linear time. */
public sealed interface Automaton {
  Alphabet alphabet();

  /** Whether the pattern matches all of the text. */
  boolean matches(String text);

  /**
   * A minimal DFA. State 0 is dead and state 1 is the start.
   *
   * @param next the target at {@code state * alphabet.size() + class}; there are at most 65,535
   */
  record Dfa(Alphabet alphabet, List<Integer> next, List<Boolean> accepting) implements Automaton {
    @Override
    public boolean matches(String text) {
      int state = 1;
      for (int codePoint : text.codePoints().toArray()) {
        state = next.get(state * alphabet.size() + alphabet.classOf(codePoint));
      }
      return accepting.get(state);
    }
  }

  /** A Thompson NFA, for a pattern whose DFA would pass the cap. Node 0 accepts. */
  record Nfa(Alphabet alphabet, List<Node> nodes, int start) implements Automaton {
    @Override
    public boolean matches(String text) {
      var closure = new Closure(nodes);
      List<Integer> active = closure.of(List.of(start));
      for (int codePoint : text.codePoints().toArray()) {
        active = closure.of(successors(active, alphabet.classOf(codePoint)));
      }
      return active.contains(0);
    }

    /** A set of classes as bytes, with a bit for each class of the alphabet, the lowest first. */
    public List<Integer> bitsOf(List<Integer> classes) {
      int[] bytes = new int[alphabet.size() / Byte.SIZE + 1];
      classes.forEach(each -> bytes[each / Byte.SIZE] |= 1 << (each % Byte.SIZE));
      return Arrays.stream(bytes).boxed().toList();
    }

    private List<Integer> successors(List<Integer> active, int taken) {
      List<Integer> successors = new ArrayList<>();
      for (int node : active) {
        if (nodes.get(node) instanceof Take take && take.classes().contains(taken)) {
          successors.add(take.next());
        }
      }
      return successors;
    }
  }

  /** A node of an NFA. */
  sealed interface Node {}

  /** The end of a match. */
  record Accept() implements Node {}

  /** Takes one character of any of these classes, which are sorted. */
  record Take(List<Integer> classes, int next) implements Node {}

  /** Goes both ways without taking a character. */
  record Fork(int first, int second) implements Node {}
}
