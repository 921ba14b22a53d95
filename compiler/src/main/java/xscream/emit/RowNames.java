package xscream.emit;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The names by which one file of direct code knows namespaces and the rows of tables. Each starts
 * with "XS_" and a word in mixed case, as no name of the runtime or the header does.
 */
final class RowNames {
  private final Map<Key, Constant> constants = new LinkedHashMap<>();
  private final Labels names = new Labels();

  /** What direct.stg spells. */
  record Constant(String name, int number) {}

  private record Key(String kind, int number) {}

  /** The first word that a number is given stays its name. */
  String of(String kind, String word, int number) {
    return constants
        .computeIfAbsent(
            new Key(kind, number),
            key -> new Constant(names.claim("XS_" + kind + "_" + word), number))
        .name();
  }

  /** Those of one kind stand together, in the order of their numbers. */
  List<Constant> all() {
    return constants.entrySet().stream()
        .sorted(
            Map.Entry.comparingByKey(Comparator.comparing(Key::kind).thenComparingInt(Key::number)))
        .map(Map.Entry::getValue)
        .toList();
  }
}
