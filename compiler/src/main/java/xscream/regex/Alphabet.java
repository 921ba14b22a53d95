package xscream.regex;

import java.util.Collections;
import java.util.List;

/**
 * Sorts all code points into the few classes that a pattern tells apart.
 *
 * @param starts the first code point of each range, ascending from 0; a range ends at the next
 * @param classes the class of each range, below {@code size}
 */
public record Alphabet(List<Integer> starts, List<Integer> classes, int size) {
  /** The class of one code point. */
  public int classOf(int codePoint) {
    int found = Collections.binarySearch(starts, codePoint);
    return classes.get(found >= 0 ? found : -found - 2);
  }
}
