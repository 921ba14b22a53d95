package xscream.schema;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Finds the name that a user probably meant. */
public final class NearNames {
  private static final int MOST_EDITS = 3;

  private NearNames() {}

  /** The ending of a message that offers the nearest candidate, or nothing if none is near. */
  public static String hint(String given, Collection<String> candidates) {
    return nearest(given, candidates).map(name -> "; did you mean '" + name + "'?").orElse("");
  }

  /** A name is near if a third of it at most is mistyped. Case is no mistake. */
  public static Optional<String> nearest(String given, Collection<String> candidates) {
    int allowed = Math.min(given.length() / 3, MOST_EDITS);
    return candidates.stream()
        .filter(name -> !name.equals(given) && Math.abs(name.length() - given.length()) <= allowed)
        .filter(name -> distance(given, name) <= allowed)
        .min(
            Comparator.comparingInt((String name) -> distance(given, name))
                .thenComparing(Comparator.naturalOrder()));
  }

  /** Counts insertions, deletions, replacements and swaps of neighbours. */
  private static int distance(String first, String second) {
    char[] a = first.toLowerCase(Locale.ROOT).toCharArray();
    char[] b = second.toLowerCase(Locale.ROOT).toCharArray();
    int[][] rows = new int[3][b.length + 1];
    for (int i = 0; i <= a.length; i++) {
      int[] row = rows[i % 3];
      int[] above = rows[(i + 2) % 3];
      for (int j = 0; j <= b.length; j++) {
        if (i == 0 || j == 0) {
          row[j] = i + j;
          continue;
        }
        int replace = above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
        row[j] = Math.min(replace, Math.min(above[j], row[j - 1]) + 1);
        if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
          row[j] = Math.min(row[j], rows[(i + 1) % 3][j - 2] + 1);
        }
      }
    }
    return rows[a.length % 3][b.length];
  }
}
