package xscream.regex;

import java.util.Optional;

/** Compiles the regular expressions of XML Schema 1.0, which match whole values. */
public final class Regex {
  /** The largest table of a DFA, in states times classes. It bounds the states as well. */
  static final int MAX_DFA_CELLS = 65_535;

  private Regex() {}

  /**
   * Checks the syntax alone.
   *
   * @throws RegexException if the pattern is misspelled
   */
  public static void check(String pattern) {
    Syntax.parse(pattern);
  }

  /**
   * Gives the minimal DFA, or an NFA if that would be too large or take too long to find.
   *
   * @throws RegexException if the pattern is misspelled, or too large even for an NFA
   */
  public static Automaton compile(String pattern) {
    Automaton.Nfa nfa = Thompson.build(Syntax.parse(pattern));
    Optional<Automaton.Dfa> dfa =
        Determinizer.determinize(nfa)
            .map(Minimizer::minimize)
            .filter(minimal -> minimal.next().size() <= MAX_DFA_CELLS);
    return dfa.isPresent() ? dfa.get() : nfa;
  }
}
