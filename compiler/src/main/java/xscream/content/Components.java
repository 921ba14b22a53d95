package xscream.content;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.function.IntFunction;

/** The strongly connected components of a directed graph, by Tarjan's algorithm. */
public final class Components {
  private static final int OPEN = -1;

  private final IntFunction<? extends Collection<Integer>> successors;
  private final int[] order;
  private final int[] component;
  private final boolean[] cyclic;
  private final Deque<Integer> open = new ArrayDeque<>();
  private int visited;

  /** The nodes are 0 to {@code size - 1}. */
  public Components(int size, IntFunction<? extends Collection<Integer>> successors) {
    this.successors = successors;
    this.order = new int[size];
    this.component = new int[size];
    this.cyclic = new boolean[size];
    Arrays.fill(component, OPEN);
    for (int node = 0; node < size; node++) {
      if (order[node] == 0) {
        visit(node);
      }
    }
  }

  /** The lowest node of this one's component. */
  public int of(int node) {
    return component[node];
  }

  /** Whether a path leads from the node back to it. */
  public boolean isCyclic(int node) {
    return cyclic[node];
  }

  /** Returns the earliest open node that this one reaches. */
  private int visit(int node) {
    order[node] = ++visited;
    open.push(node);
    int earliest = order[node];
    for (int next : successors.apply(node)) {
      cyclic[node] |= next == node;
      if (order[next] == 0) {
        earliest = Math.min(earliest, visit(next));
      } else if (component[next] == OPEN) {
        earliest = Math.min(earliest, order[next]);
      }
    }
    if (earliest == order[node]) {
      close(node);
    }
    return earliest;
  }

  private void close(int root) {
    List<Integer> members = new ArrayList<>();
    do {
      members.add(open.pop());
    } while (members.get(members.size() - 1) != root);
    int lowest = Collections.min(members);
    for (int member : members) {
      component[member] = lowest;
      cyclic[member] |= members.size() > 1;
    }
  }
}
