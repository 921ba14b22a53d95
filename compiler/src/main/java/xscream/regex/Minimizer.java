package xscream.regex;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import xscream.regex.Automaton.Dfa;

/** Merges the states of a DFA that behave alike, by Hopcroft's algorithm, and then its classes. */
final class Minimizer {
  private static final int NONE = -1;

  private Minimizer() {}

  static Dfa minimize(Dfa dfa) {
    return mergeClasses(mergeStates(dfa, equivalentStates(dfa)));
  }

  private static Partition equivalentStates(Dfa dfa) {
    int width = dfa.alphabet().size();
    int stateCount = dfa.accepting().size();
    // For each target and class, a linked list of the cells that lead there.
    int[] firstSource = new int[dfa.next().size()];
    int[] nextSource = new int[dfa.next().size()];
    Arrays.fill(firstSource, NONE);
    for (int cell = 0; cell < nextSource.length; cell++) {
      int list = dfa.next().get(cell) * width + cell % width;
      nextSource[cell] = firstSource[list];
      firstSource[list] = cell;
    }

    var partition = new Partition(stateCount);
    IntStream.range(0, stateCount).filter(dfa.accepting()::get).forEach(partition::mark);
    partition.split();
    // Every new block is the smaller side of a split, so the new blocks are the work list.
    for (int block = 1; block < partition.blockCount(); block++) {
      int[] targets = partition.membersOf(block);
      for (int column = 0; column < width; column++) {
        for (int target : targets) {
          for (int c = firstSource[target * width + column]; c != NONE; c = nextSource[c]) {
            partition.mark(c / width);
          }
        }
        partition.split();
      }
    }
    return partition;
  }

  private static Dfa mergeStates(Dfa dfa, Partition partition) {
    int[] stateOfBlock = new int[partition.blockCount()];
    Arrays.fill(stateOfBlock, NONE);
    List<Integer> kept = new ArrayList<>();
    for (int state = 0; state < dfa.accepting().size(); state++) {
      int block = partition.blockOf(state);
      if (stateOfBlock[block] == NONE) {
        stateOfBlock[block] = kept.size();
        kept.add(state);
      }
    }
    if (kept.size() == 1) {
      kept.add(1); // Even a pattern that matches nothing has a start state.
    }
    int width = dfa.alphabet().size();
    List<Integer> next =
        kept.stream()
            .flatMap(state -> dfa.next().subList(state * width, (state + 1) * width).stream())
            .map(target -> stateOfBlock[partition.blockOf(target)])
            .toList();
    return new Dfa(dfa.alphabet(), next, kept.stream().map(dfa.accepting()::get).toList());
  }

  private static Dfa mergeClasses(Dfa dfa) {
    Alphabet old = dfa.alphabet();
    List<List<Integer>> columns =
        IntStream.range(0, old.size()).mapToObj(index -> column(dfa, index)).toList();
    // Both this list and the merged alphabet are in the order of first code points.
    List<List<Integer>> distinct = columns.stream().distinct().toList();
    List<Integer> merged = columns.stream().map(distinct::indexOf).toList();
    Alphabet alphabet =
        Classifier.group(old.starts(), old.classes().stream().map(merged::get).toList());
    List<Integer> next =
        IntStream.range(0, dfa.accepting().size())
            .boxed()
            .flatMap(state -> distinct.stream().map(column -> column.get(state)))
            .toList();
    return new Dfa(alphabet, next, dfa.accepting());
  }

  private static List<Integer> column(Dfa dfa, int index) {
    return IntStream.range(0, dfa.accepting().size())
        .mapToObj(state -> dfa.next().get(state * dfa.alphabet().size() + index))
        .toList();
  }
}
