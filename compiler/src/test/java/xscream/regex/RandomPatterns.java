package xscream.regex;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Seeded patterns over a, b and c. */
final class RandomPatterns {
  private static final List<String> CLASSES = List.of("a", "b", "c", "[ab]", "[^a]", "[b-c]", ".");
  private static final List<String> COUNTS =
      List.of("", "", "", "?", "*", "+", "{0}", "{2}", "{0,2}", "{1,3}", "{2,3}", "{2,}");

  private final Random random;

  RandomPatterns(long seed) {
    random = new Random(seed);
  }

  /** Every text over a, b and c up to a length. */
  static List<String> texts(int maxLength) {
    List<String> texts = new ArrayList<>(List.of(""));
    for (int i = 0; texts.get(i).length() < maxLength; i++) {
      for (String letter : List.of("a", "b", "c")) {
        texts.add(texts.get(i) + letter);
      }
    }
    return texts;
  }

  String next(int depth) {
    var pattern = new StringBuilder();
    for (int pieces = random.nextInt(4); pieces > 0; pieces--) {
      boolean group = depth > 0 && random.nextInt(3) == 0;
      pattern.append(group ? "(" + next(depth - 1) + ")" : pick(CLASSES)).append(pick(COUNTS));
    }
    return random.nextInt(5) == 0 ? pattern + "|" + next(depth) : pattern.toString();
  }

  private String pick(List<String> options) {
    return options.get(random.nextInt(options.size()));
  }
}
