package xscream.emit;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One constant array of the generated tables. */
final class Table {
  /** Runs that repeat are near each other, so only the latest starts are tried. */
  private static final int MOST_TRIED = 16;

  private final String type;
  private final String name;
  private final boolean shared;
  private final List<Expr> rows = new ArrayList<>();
  private final Map<Expr, Deque<Integer>> starts = new HashMap<>();

  /** What the templates see. Short rows share lines. */
  record Model(String type, String name, boolean shared, boolean dense, List<Expr> rows) {}

  /** A shared table is seen by direct code, and by tables that stand before it. */
  Table(String type, String name, boolean shared) {
    this.type = type;
    this.name = name;
    this.shared = shared;
  }

  /** The address of a row, which may be yet to come. */
  Expr.Address at(int index) {
    return new Expr.Address(name, index);
  }

  Expr.Address append(Expr row) {
    starts.computeIfAbsent(row, unused -> new ArrayDeque<>()).push(rows.size());
    rows.add(row);
    return at(rows.size() - 1);
  }

  Expr.Address intern(Expr row) {
    return intern(List.of(row)).orElseThrow();
  }

  /** The address of these rows in a run, which are added unless they are there. Empty for none. */
  Optional<Expr.Address> intern(List<? extends Expr> run) {
    if (run.isEmpty()) {
      return Optional.empty();
    }
    int start =
        starts.getOrDefault(run.get(0), new ArrayDeque<>()).stream()
            .limit(MOST_TRIED)
            .filter(
                index -> rows.subList(index, Math.min(index + run.size(), rows.size())).equals(run))
            .findFirst()
            .orElse(rows.size());
    if (start == rows.size()) {
      run.forEach(this::append);
    }
    return Optional.of(at(start));
  }

  Optional<Expr.Address> internNumbers(List<Integer> numbers) {
    return intern(numbers.stream().map(Expr::number).toList());
  }

  /** Empty without rows, since C has no empty arrays. */
  Optional<Model> model() {
    return rows.stream()
        .findFirst()
        .map(
            first ->
                new Model(type, name, shared, !(first instanceof Expr.Braces), List.copyOf(rows)));
  }
}
