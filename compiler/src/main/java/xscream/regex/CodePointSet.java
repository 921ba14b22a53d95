package xscream.regex;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** An immutable set of code points. */
final class CodePointSet {
  /** One past the last code point. */
  static final int END = Character.MAX_CODE_POINT + 1;

  /** Where membership changes, ascending: each pair is a range's start and one past its end. */
  private final int[] edges;

  private final int hash;

  private CodePointSet(int... edges) {
    this.edges = edges;
    this.hash = Arrays.hashCode(edges);
  }

  static CodePointSet of(int codePoint) {
    return range(codePoint, codePoint);
  }

  static CodePointSet range(int first, int last) {
    return new CodePointSet(first, last + 1);
  }

  static CodePointSet anyOf(String characters) {
    return union(characters.codePoints().mapToObj(CodePointSet::of).toList());
  }

  /** Merges by halves, so that a long list takes n log n time. */
  static CodePointSet union(List<CodePointSet> sets) {
    if (sets.size() <= 1) {
      return sets.isEmpty() ? new CodePointSet() : sets.get(0);
    }
    int half = sets.size() / 2;
    return union(sets.subList(0, half))
        .combine(union(sets.subList(half, sets.size())), (a, b) -> a || b);
  }

  CodePointSet intersect(CodePointSet other) {
    return combine(other, (a, b) -> a && b);
  }

  CodePointSet minus(CodePointSet other) {
    return combine(other, (a, b) -> a && !b);
  }

  CodePointSet complement() {
    return new CodePointSet(0, END).minus(this);
  }

  boolean contains(int codePoint) {
    int found = Arrays.binarySearch(edges, codePoint);
    return (found >= 0 ? found + 1 : -found - 1) % 2 == 1;
  }

  boolean isEmpty() {
    return edges.length == 0;
  }

  int rangeCount() {
    return edges.length / 2;
  }

  int first(int range) {
    return edges[2 * range];
  }

  int last(int range) {
    return edges[2 * range + 1] - 1;
  }

  IntStream edges() {
    return Arrays.stream(edges);
  }

  private interface Membership {
    boolean of(boolean inThis, boolean inOther);
  }

  private CodePointSet combine(CodePointSet other, Membership membership) {
    int[] result = new int[edges.length + other.edges.length];
    int count = 0;
    int i = 0;
    int j = 0;
    while (i < edges.length || j < other.edges.length) {
      int edge = Math.min(edge(i), other.edge(j));
      i += edge(i) == edge ? 1 : 0;
      j += other.edge(j) == edge ? 1 : 0;
      // A code point is inside a set if an odd number of edges lie at or before it.
      if (membership.of(i % 2 == 1, j % 2 == 1) != (count % 2 == 1)) {
        result[count++] = edge;
      }
    }
    return new CodePointSet(Arrays.copyOf(result, count));
  }

  private int edge(int index) {
    return index < edges.length ? edges[index] : Integer.MAX_VALUE;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof CodePointSet set && Arrays.equals(edges, set.edges);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
