package xscream.regex;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Categories and blocks from pinned tables, so that output does not vary with the JDK. */
public final class Unicode {
  /** The ranges of each name, still as text: a schema uses few of them. */
  private static final Map<String, String> RANGES = load();

  private static final Map<String, CodePointSet> SETS = new ConcurrentHashMap<>();

  private Unicode() {}

  /** Whether a code point is in a category such as L or Lu. */
  public static boolean isIn(String category, int codePoint) {
    return property(category).orElseThrow().contains(codePoint);
  }

  /** The set for a name such as L, Lu or IsGreek. */
  static Optional<CodePointSet> property(String name) {
    return Optional.ofNullable(RANGES.get(name))
        .map(ranges -> SETS.computeIfAbsent(name, unused -> parse(ranges)));
  }

  /** Reads hexadecimal code points and ranges, as in {@code 005F 0061-007A}. */
  static CodePointSet parse(String ranges) {
    return CodePointSet.union(Arrays.stream(ranges.split(" ")).map(Unicode::range).toList());
  }

  private static CodePointSet range(String text) {
    String[] ends = text.split("-", 2);
    return CodePointSet.range(
        Integer.parseInt(ends[0], 16), Integer.parseInt(ends[ends.length - 1], 16));
  }

  private static Map<String, String> load() {
    Map<String, String> ranges = new HashMap<>();
    for (String resource : List.of("unicode.txt", "xsd-blocks.txt")) {
      for (String line : lines(resource)) {
        String[] fields = line.split(" ", 2);
        ranges.put(fields[0], fields[1]);
        if (fields[0].length() == 2) {
          ranges.merge(fields[0].substring(0, 1), fields[1], (a, b) -> a + " " + b);
        }
      }
    }
    // Surrogates are not characters of XML, so patterns have no name for their category.
    ranges.remove("Cs");
    return Map.copyOf(ranges);
  }

  private static List<String> lines(String resource) {
    try (InputStream in = Objects.requireNonNull(Unicode.class.getResourceAsStream(resource))) {
      return new String(in.readAllBytes(), UTF_8).lines().filter(l -> !l.startsWith("#")).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
