package xscream.image;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import xscream.regex.Alphabet;
import xscream.regex.Automaton;
import xscream.tables.PatternRow;

/** The automata of an image's patterns. */
final class PatternSection {
  private static final int CODE_POINTS = Character.MAX_CODE_POINT + 1;

  private final ImageBytes out;
  private final Map<String, Integer> numbers = new HashMap<>();

  PatternSection(ImageBytes out) {
    this.out = out;
  }

  /** Writes each of these once. */
  void write(Stream<PatternRow> patterns) {
    out.list(
        patterns
            .filter(pattern -> numbers.putIfAbsent(pattern.source(), numbers.size()) == null)
            .toList(),
        this::pattern);
  }

  int numberOf(PatternRow pattern) {
    return Objects.requireNonNull(numbers.get(pattern.source()));
  }

  private void pattern(PatternRow pattern) {
    out.text(pattern.label());
    alphabet(pattern.automaton().alphabet());
    if (pattern.automaton() instanceof Automaton.Dfa dfa) {
      out.list(dfa.accepting(), out::flags);
      dfa.next().forEach(out::number);
    } else {
      out.number(0);
      nfa((Automaton.Nfa) pattern.automaton());
    }
  }

  private void alphabet(Alphabet alphabet) {
    List<Integer> starts = alphabet.starts();
    out.number(alphabet.size());
    out.number(starts.size());
    for (int i = 0; i < starts.size(); i++) {
      int end = i + 1 < starts.size() ? starts.get(i + 1) : CODE_POINTS;
      out.number(end - starts.get(i) - 1L);
      out.number(alphabet.classes().get(i));
    }
  }

  private void nfa(Automaton.Nfa nfa) {
    Map<List<Integer>, Integer> sets = new LinkedHashMap<>();
    for (Automaton.Node node : nfa.nodes()) {
      if (node instanceof Automaton.Take take) {
        sets.putIfAbsent(take.classes(), sets.size());
      }
    }
    out.list(sets.keySet(), classes -> nfa.bitsOf(classes).forEach(out::number));
    out.list(
        nfa.nodes().subList(1, nfa.nodes().size()),
        node -> {
          if (node instanceof Automaton.Take take) {
            out.number(Objects.requireNonNull(sets.get(take.classes())) + 1L);
            out.number(take.next());
          } else if (node instanceof Automaton.Fork fork) {
            out.number(0);
            out.number(fork.first());
            out.number(fork.second());
          }
        });
    out.number(nfa.start());
  }
}
