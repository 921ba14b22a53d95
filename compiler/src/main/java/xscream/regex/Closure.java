package xscream.regex;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import xscream.regex.Automaton.Fork;
import xscream.regex.Automaton.Node;

/** Follows the forks of an NFA, in time proportional to the nodes that it meets. */
final class Closure {
  private final List<Node> nodes;
  private final int[] lastSeen;
  private int round;
  private long visits;

  Closure(List<Node> nodes) {
    this.nodes = nodes;
    this.lastSeen = new int[nodes.size()];
  }

  /** The nodes other than forks that the seeds reach without a character, sorted. */
  List<Integer> of(List<Integer> seeds) {
    round++;
    List<Integer> reached = new ArrayList<>();
    Deque<Integer> pending = new ArrayDeque<>(seeds);
    while (!pending.isEmpty()) {
      Integer node = pending.pop();
      visits++;
      if (lastSeen[node] == round) {
        continue;
      }
      lastSeen[node] = round;
      if (nodes.get(node) instanceof Fork fork) {
        pending.push(fork.first());
        pending.push(fork.second());
      } else {
        reached.add(node);
      }
    }
    Collections.sort(reached);
    return reached;
  }

  /** How much work all calls so far have done. */
  long visits() {
    return visits;
  }
}
