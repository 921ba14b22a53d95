package xscream.regex;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Finds the smallest alphabet in which each of some sets is a union of classes. */
final class Classifier {
  private final int[] starts;
  private final Alphabet alphabet;
  private final Map<CodePointSet, List<Integer>> classesBySet = new HashMap<>();

  Classifier(Collection<CodePointSet> sets) {
    starts =
        IntStream.concat(IntStream.of(0), sets.stream().flatMapToInt(CodePointSet::edges))
            .filter(edge -> edge < CodePointSet.END)
            .sorted()
            .distinct()
            .toArray();
    List<BitSet> owners = IntStream.range(0, starts.length).mapToObj(i -> new BitSet()).toList();
    int count = 0;
    for (CodePointSet set : sets) {
      int owner = count++;
      ranges(set).forEach(range -> owners.get(range).set(owner));
    }
    alphabet = group(Arrays.stream(starts).boxed().toList(), owners);
  }

  /**
   * The alphabet in which two ranges share a class if their keys are equal. Classes are numbered in
   * the order of their first code points.
   */
  static Alphabet group(List<Integer> starts, List<?> keys) {
    Map<Object, Integer> classByKey = new HashMap<>();
    List<Integer> joinedStarts = new ArrayList<>();
    List<Integer> classes = new ArrayList<>();
    int previous = -1;
    for (int i = 0; i < starts.size(); i++) {
      int current = classByKey.computeIfAbsent(keys.get(i), unused -> classByKey.size());
      if (current != previous) {
        joinedStarts.add(starts.get(i));
        classes.add(current);
      }
      previous = current;
    }
    return new Alphabet(List.copyOf(joinedStarts), List.copyOf(classes), classByKey.size());
  }

  Alphabet alphabet() {
    return alphabet;
  }

  /** The classes that make up one of the given sets, sorted. */
  List<Integer> classes(CodePointSet set) {
    return classesBySet.computeIfAbsent(
        set,
        unused ->
            ranges(set).mapToObj(i -> alphabet.classOf(starts[i])).sorted().distinct().toList());
  }

  /** The indexes into {@code starts} of the ranges inside a set. */
  private IntStream ranges(CodePointSet set) {
    return IntStream.range(0, set.rangeCount())
        .flatMap(i -> IntStream.range(indexOf(set.first(i)), indexOf(set.last(i) + 1)));
  }

  private int indexOf(int edge) {
    return edge == CodePointSet.END ? starts.length : Arrays.binarySearch(starts, edge);
  }
}
