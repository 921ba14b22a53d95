package xscream.emit;

import java.math.BigInteger;
import xscream.emit.Expr.Fields;
import xscream.plan.Shortcut;

/** A shortcut as the members of xs_simple that the table loop reads. */
final class ShortcutRows {
  private ShortcutRows() {}

  static void add(Fields row, Shortcut shortcut) {
    if (shortcut instanceof Shortcut.Text text) {
      boolean checked =
          text.collapsed()
              || text.named()
              || text.uri()
              || text.runs().isPresent()
              || !text.patterns().isEmpty();
      kind(row, checked ? "CHECKED_TEXT" : "TEXT")
          .set("low", text.minLength())
          .set("high", text.maxLength());
    } else if (shortcut instanceof Shortcut.Whole whole) {
      kind(row, "WHOLE").set("low", whole.min()).set("high", whole.max());
    } else if (shortcut instanceof Shortcut.Decimal decimal) {
      addDecimal(row, decimal);
    } else if (shortcut instanceof Shortcut.Floating floating) {
      kind(row, floating.builtin().name());
    } else {
      kind(
          row,
          shortcut instanceof Shortcut.Unchecked unchecked ? unchecked.builtin().name() : "CHOICE");
    }
  }

  private static Fields kind(Fields row, String kind) {
    return row.set("shortcut", Expr.token("XS_SHORTCUT_" + kind));
  }

  private static void addDecimal(Fields row, Shortcut.Decimal decimal) {
    long most =
        decimal.digits().isPresent()
            ? BigInteger.TEN.pow(decimal.digits().getAsInt()).longValueExact() - 1
            : Long.MAX_VALUE;
    kind(row, "DECIMAL")
        .set("scale", decimal.scale())
        .set("low", -most)
        .set("high", most)
        .set("least", decimal.min().map(limit -> Expr.number(limit.value())))
        .set("most", decimal.max().map(limit -> Expr.number(limit.value())));
  }
}
