package xscream.regex;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RunsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          [A-Z]{2,4}-[0-9]{3,6}         ; AZ:2,4 --:1,1 09:3,6
          [A-Z]{2}\\d{2}[0-9A-Z]{10,30} ; AZ:2,2 09:2,2 09AZ:10,30
          [a-f]{8}(-[a-f]{4}){2}        ; af:8,8 --:1,1 af:4,4 --:1,1 af:4,4
          \\d+\\d                       ; 09:2,2147483647
          (\\+|-)?\\p{Lu}*              ; ++--:0,1 AZ:0,2147483647
          (a{2,3}){1,2}                 ; aa:2,6
          """)
  void findsRuns(String pattern, String expected) {
    assertEquals(
        expected,
        Runs.of(pattern).orElseThrow().stream().map(RunsTest::show).collect(joining(" ")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"[a-z]+a", "a?b?a", "ab|c", "(ab)+", "(aa){1,2}", "(ab){999}", "é"})
  void declinesOtherPatterns(String pattern) {
    assertEquals(Optional.empty(), Runs.of(pattern));
  }

  @Test
  void greedyMatchingAgreesWithTheAutomaton() {
    var patterns = new RandomPatterns(3);
    List<String> texts = RandomPatterns.texts(6);
    int found = 0;
    for (int i = 0; i < 1_000; i++) {
      String pattern = patterns.next(2);
      Optional<List<Run>> runs = Runs.of(pattern);
      if (runs.isPresent()) {
        found++;
        Automaton automaton = Regex.compile(pattern);
        for (String text : texts) {
          assertEquals(
              automaton.matches(text), greedy(runs.get(), text), () -> pattern + " on " + text);
        }
      }
    }
    assertTrue(found > 300);
  }

  private static boolean greedy(List<Run> runs, String text) {
    int at = 0;
    for (Run run : runs) {
      int start = at;
      while (at < text.length() && at - start < run.max() && takes(run, text.charAt(at))) {
        at++;
      }
      if (at - start < run.min()) {
        return false;
      }
    }
    return at == text.length();
  }

  private static boolean takes(Run run, char c) {
    return run.ranges().stream().anyMatch(range -> range.low() <= c && c <= range.high());
  }

  private static String show(Run run) {
    String ranges = run.ranges().stream().map(r -> "" + r.low() + r.high()).collect(joining());
    return ranges + ":" + run.min() + "," + run.max();
  }
}
