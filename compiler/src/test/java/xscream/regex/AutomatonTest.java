package xscream.regex;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import xscream.regex.Automaton.Dfa;
import xscream.regex.Automaton.Nfa;

class AutomatonTest {
  @Test
  void bothKindsAgreeWithTheDefinition() {
    var patterns = new RandomPatterns(1);
    List<String> texts = RandomPatterns.texts(4);
    for (int i = 0; i < 300; i++) {
      String pattern = patterns.next(2);
      Expression expression = Syntax.parse(pattern);
      Automaton compiled = Regex.compile(pattern);
      Automaton nfa = Thompson.build(expression);
      for (String text : texts) {
        boolean expected =
            ends(expression, text, BitSet.valueOf(new long[] {1})).get(text.length());
        assertEquals(expected, compiled.matches(text), () -> pattern + " on " + text);
        assertEquals(expected, nfa.matches(text), () -> "NFA of " + pattern + " on " + text);
      }
    }
  }

  @Test
  void noTwoStatesBehaveAlike() {
    var patterns = new RandomPatterns(2);
    for (int i = 0; i < 300; i++) {
      String pattern = patterns.next(1);
      Dfa dfa = assertInstanceOf(Dfa.class, Regex.compile(pattern));
      assertEquals(dfa.accepting().size(), distinctStates(dfa), pattern);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      value = {
        "a|b|c 3 2",
        "(a*)* 2 2",
        "\\w{1,255} 257 2",
        ".{0,4000} 4002 2",
        "(){2000000000} 2 1"
      })
  void hasTheFewestStatesAndClasses(String pattern, int states, int classes) {
    Dfa dfa = assertInstanceOf(Dfa.class, Regex.compile(pattern));
    assertEquals(states, dfa.accepting().size());
    assertEquals(classes, dfa.alphabet().size());
  }

  @Test
  void keepsDeadAndStartStatesWhenNothingMatches() {
    var alphabet = new Alphabet(List.of(0), List.of(0), 1);
    assertEquals(
        new Dfa(alphabet, List.of(0, 0), List.of(false, false)), Regex.compile("x[a-[a]]"));
  }

  @Test
  void fallsBackWhenStatesExplode() {
    Nfa nfa = assertInstanceOf(Nfa.class, Regex.compile("[ab]*a[ab]{30}"));
    assertTrue(nfa.matches("bba" + "b".repeat(30)));
    assertFalse(nfa.matches("bab" + "a".repeat(30)));
  }

  @Test
  void fallsBackWhenSubsetsAreHuge() {
    Nfa nfa = assertInstanceOf(Nfa.class, Regex.compile("(a?){20000}"));
    assertTrue(nfa.matches("aaa"));
    assertFalse(nfa.matches("aab"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a{65535}", "((a{99}){99}){99}", "a{0,99999999999999999999}"})
  void refusesWhatIsTooLarge(String pattern) {
    Regex.check(pattern);
    var error = assertThrows(RegexException.class, () -> Regex.compile(pattern));
    assertTrue(String.valueOf(error.getMessage()).startsWith("the pattern is too large"));
  }

  /** The slow twin: where a match can end, given where it can start. */
  private static BitSet ends(Expression expression, String text, BitSet starts) {
    var ends = new BitSet();
    if (expression instanceof Expression.OneOf one) {
      starts.stream()
          .filter(i -> i < text.length())
          .filter(i -> !one.set().intersect(CodePointSet.of(text.charAt(i))).isEmpty())
          .forEach(i -> ends.set(i + 1));
    } else if (expression instanceof Expression.Choice choice) {
      choice.branches().forEach(branch -> ends.or(ends(branch, text, starts)));
    } else if (expression instanceof Expression.Sequence sequence) {
      BitSet reached = starts;
      for (Expression part : sequence.parts()) {
        reached = ends(part, text, reached);
      }
      ends.or(reached);
    } else if (expression instanceof Expression.Repeat repeat) {
      BitSet reached = starts;
      for (int count = 0; count <= Math.min(repeat.max(), repeat.min() + text.length()); count++) {
        if (count >= repeat.min()) {
          ends.or(reached);
        }
        reached = ends(repeat.body(), text, reached);
      }
    }
    return ends;
  }

  /** Moore's algorithm: refines groups of states by their targets until nothing changes. */
  private static int distinctStates(Dfa dfa) {
    int width = dfa.alphabet().size();
    List<Integer> groups = dfa.accepting().stream().map(accepts -> accepts ? 1 : 0).toList();
    while (true) {
      Map<List<Integer>, Integer> numbers = new HashMap<>();
      List<Integer> refined = new ArrayList<>();
      for (int state = 0; state < groups.size(); state++) {
        List<Integer> signature = new ArrayList<>(List.of(groups.get(state)));
        for (int target : dfa.next().subList(state * width, (state + 1) * width)) {
          signature.add(groups.get(target));
        }
        refined.add(numbers.computeIfAbsent(signature, unused -> numbers.size()));
      }
      if (refined.equals(groups)) {
        return numbers.size();
      }
      groups = refined;
    }
  }
}
