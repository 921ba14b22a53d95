package xscream.emit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import xscream.emit.Expr.Fields;
import xscream.regex.Alphabet;
import xscream.regex.Automaton;
import xscream.tables.PatternRow;

/** Patterns as xs_pattern. */
final class PatternRows {
  private static final int ASCII = 128;

  private final Tables tables;
  private final Map<String, Integer> known = new HashMap<>();

  PatternRows(Tables tables) {
    this.tables = tables;
  }

  /** The index of its row, which is added if it is new. */
  int row(PatternRow pattern) {
    return known.computeIfAbsent(pattern.source(), text -> tables.patterns.append(spell(pattern)));
  }

  private Expr spell(PatternRow pattern) {
    Automaton automaton = pattern.automaton();
    Alphabet alphabet = automaton.alphabet();
    List<Integer> starts =
        Stream.concat(Stream.of(ASCII), alphabet.starts().stream().filter(start -> start > ASCII))
            .toList();
    List<Integer> asciiClasses = IntStream.range(0, ASCII).mapToObj(alphabet::classOf).toList();
    List<Integer> rangeClasses = starts.stream().map(alphabet::classOf).toList();
    Fields fields =
        new Fields()
            .set("source", Expr.string(pattern.label()))
            .set("ascii_classes", tables.shorts.internNumbers(asciiClasses))
            .set("range_starts", tables.words.internNumbers(starts))
            .set("range_classes", tables.shorts.internNumbers(rangeClasses))
            .set("range_count", starts.size())
            .set("class_count", alphabet.size());
    if (automaton instanceof Automaton.Dfa dfa) {
      int states = dfa.accepting().size();
      List<Integer> byClass =
          IntStream.range(0, dfa.next().size())
              .mapToObj(i -> dfa.next().get(i % states * alphabet.size() + i / states))
              .toList();
      return fields
          .set("state_count", states)
          .set("next", tables.shorts.internNumbers(byClass))
          .set(
              "accepting",
              tables.flags.internNumbers(
                  dfa.accepting().stream().map(accepts -> accepts ? 1 : 0).toList()))
          .braces();
    }
    return nfa(fields, (Automaton.Nfa) automaton);
  }

  private Expr nfa(Fields fields, Automaton.Nfa nfa) {
    List<Integer> sets = new ArrayList<>();
    Map<List<Integer>, Integer> offsets = new HashMap<>();
    List<Expr> nodes = new ArrayList<>();
    for (Automaton.Node node : nfa.nodes()) {
      Fields row = new Fields();
      if (node instanceof Automaton.Fork fork) {
        row.set("next", fork.first()).set("other", fork.second());
      } else if (node instanceof Automaton.Take take) {
        int offset = offsets.computeIfAbsent(take.classes(), set -> addSet(sets, nfa.bitsOf(set)));
        row.set("next", take.next()).set("classes", offset + 1L);
      }
      nodes.add(row.braces());
    }
    return fields
        .set("nodes", tables.nodes.intern(nodes))
        .set("class_sets", tables.bytes.internNumbers(sets))
        .set("node_count", nodes.size())
        .set("start", nfa.start())
        .braces();
  }

  private static int addSet(List<Integer> sets, List<Integer> bits) {
    sets.addAll(bits);
    return sets.size() - bits.size();
  }
}
