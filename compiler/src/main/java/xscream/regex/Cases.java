package xscream.regex;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Upper and lower case, as the Java runtime knows them. Nothing is worked out before its first use.
 */
public final class Cases {
  /** As XS_CASE_ROW. */
  private static final int ROW = 4;

  /** No later plane has cases. */
  private static final int END = 0x20000;

  private Cases() {}

  /** Sorted rows of a character and up to three that it becomes, filled up with zeros. */
  public static List<Integer> toLower() {
    return Tables.LOWER;
  }

  /** The same the other way. */
  public static List<Integer> toUpper() {
    return Tables.UPPER;
  }

  /** The set, and all that differs from a member only by case. */
  static CodePointSet withVariants(CodePointSet set) {
    List<CodePointSet> all = new ArrayList<>(List.of(set));
    for (List<Integer> family : Tables.FAMILIES.values()) {
      if (family.stream().anyMatch(set::contains)) {
        family.forEach(member -> all.add(CodePointSet.of(member)));
      }
    }
    return CodePointSet.union(all);
  }

  private static final class Tables {
    static final List<Integer> CASED =
        IntStream.range(0, END)
            .filter(
                c ->
                    Character.isLowerCase(c)
                        || Character.isUpperCase(c)
                        || Character.isTitleCase(c))
            .boxed()
            .toList();
    static final List<Integer> LOWER = table(text -> text.toLowerCase(Locale.ROOT));
    static final List<Integer> UPPER = table(text -> text.toUpperCase(Locale.ROOT));
    static final Map<String, List<Integer>> FAMILIES =
        CASED.stream()
            .collect(
                Collectors.groupingBy(
                    c -> Character.toString(c).toLowerCase(Locale.ROOT).toUpperCase(Locale.ROOT)));

    private static List<Integer> table(UnaryOperator<String> change) {
      List<Integer> words = new ArrayList<>();
      for (int character : CASED) {
        String own = Character.toString(character);
        String other = change.apply(own);
        if (!other.equals(own)) {
          (own + other + "\0".repeat(ROW)).codePoints().limit(ROW).forEach(words::add);
        }
      }
      return List.copyOf(words);
    }
  }
}
