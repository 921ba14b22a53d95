package xscream.tables;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Rows in which equal stretches are kept once. */
public final class Pool<T> {
  /** Stretches that repeat are near each other, so only the latest starts are tried. */
  private static final int MOST_TRIED = 16;

  private final List<T> rows = new ArrayList<>();
  private final Map<T, List<Integer>> starts = new HashMap<>();

  /** Gives the row's index. */
  public int append(T row) {
    starts.computeIfAbsent(row, unused -> new ArrayList<>(1)).add(rows.size());
    rows.add(row);
    return rows.size() - 1;
  }

  /** Where these rows stand together. They are added unless they are there. */
  public int intern(List<T> stretch) {
    List<Integer> known =
        stretch.isEmpty() ? List.of() : starts.getOrDefault(stretch.get(0), List.of());
    for (int i = known.size() - 1; i >= Math.max(known.size() - MOST_TRIED, 0); i--) {
      int start = known.get(i);
      if (start + stretch.size() <= rows.size()
          && stretch.equals(rows.subList(start, start + stretch.size()))) {
        return start;
      }
    }
    int start = rows.size();
    stretch.forEach(this::append);
    return start;
  }

  public List<T> rows() {
    return Collections.unmodifiableList(rows);
  }
}
