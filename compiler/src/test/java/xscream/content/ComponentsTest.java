package xscream.content;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ComponentsTest {
  private static final int SIZE = 9;

  @Test
  void agreesWithTheTransitiveClosure() {
    Random random = new Random(1);
    for (int round = 0; round < 500; round++) {
      List<List<Integer>> edges =
          IntStream.range(0, SIZE).mapToObj(node -> targets(random)).toList();
      boolean[][] reaches = closure(edges);
      Components components = new Components(SIZE, edges::get);
      for (int node = 0; node < SIZE; node++) {
        int lowest = 0;
        while (lowest != node && !(reaches[node][lowest] && reaches[lowest][node])) {
          lowest++;
        }
        assertEquals(lowest, components.of(node), edges::toString);
        assertEquals(reaches[node][node], components.isCyclic(node), edges::toString);
      }
    }
  }

  private static List<Integer> targets(Random random) {
    return random.ints(random.nextInt(4), 0, SIZE).boxed().toList();
  }

  private static boolean[][] closure(List<List<Integer>> edges) {
    boolean[][] reaches = new boolean[SIZE][SIZE];
    for (int from = 0; from < SIZE; from++) {
      for (int to : edges.get(from)) {
        reaches[from][to] = true;
      }
    }
    for (int via = 0; via < SIZE; via++) {
      for (int from = 0; from < SIZE; from++) {
        for (int to = 0; to < SIZE; to++) {
          reaches[from][to] |= reaches[from][via] && reaches[via][to];
        }
      }
    }
    return reaches;
  }
}
