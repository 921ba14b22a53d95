package xscream.emit;

import java.util.List;
import java.util.Optional;
import xscream.tables.Pool;

/** One constant array of the generated tables. */
final class Table {
  private final String type;
  private final String name;
  private final boolean shared;
  private final Pool<String> rows = new Pool<>();

  /** What the templates see. Short rows share lines. */
  record Model(String type, String name, boolean shared, boolean dense, List<String> rows) {}

  /** A shared table is seen by direct code, and by tables that stand before it. */
  Table(String type, String name, boolean shared) {
    this.type = type;
    this.name = name;
    this.shared = shared;
  }

  /** The address of a row, which may be yet to come. */
  Expr.Address at(int index) {
    return at(Integer.toString(index));
  }

  /** The same by a constant that names the row's index. */
  Expr.Address at(String index) {
    return new Expr.Address(name + "[" + index + "]");
  }

  /** Gives the row's index. */
  int append(Expr row) {
    return rows.append(row.text());
  }

  /** The index of the first of these rows, which are added unless they stand together there. */
  int place(List<? extends Expr> stretch) {
    return rows.intern(stretch.stream().map(Expr::text).toList());
  }

  Expr.Address intern(Expr row) {
    return at(place(List.of(row)));
  }

  /** Empty for no rows. */
  Optional<Expr.Address> intern(List<? extends Expr> stretch) {
    return stretch.isEmpty() ? Optional.empty() : Optional.of(at(place(stretch)));
  }

  Optional<Expr.Address> internNumbers(List<Integer> numbers) {
    return intern(numbers.stream().map(Expr::number).toList());
  }

  /** Empty without rows, since C has no empty arrays. */
  Optional<Model> model() {
    return rows.rows().stream()
        .findFirst()
        .map(first -> new Model(type, name, shared, !first.startsWith("{"), rows.rows()));
  }
}
