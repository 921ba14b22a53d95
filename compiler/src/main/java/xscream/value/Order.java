package xscream.value;

import java.util.List;

/** How one value relates to another. The orders of XML Schema are partial. */
enum Order {
  LESS,
  EQUAL,
  GREATER,
  INCOMPARABLE;

  static Order ofSign(int sign) {
    return sign == 0 ? EQUAL : sign < 0 ? LESS : GREATER;
  }

  /** The order that all of several trials agree on. */
  static Order unanimous(List<Order> trials) {
    return trials.stream().distinct().count() == 1 ? trials.get(0) : INCOMPARABLE;
  }

  /** Compares two values of one primitive type. */
  static Order of(Value a, Value b) {
    if (a instanceof Value.Decimal x && b instanceof Value.Decimal y) {
      return ofSign(x.value().compareTo(y.value()));
    } else if (a instanceof Value.Floating x && b instanceof Value.Floating y) {
      return ofFloating(x.value(), y.value());
    } else if (a instanceof Value.Moment x && b instanceof Value.Moment y) {
      return Timeline.compare(x, y);
    } else if (a instanceof Value.Duration x && b instanceof Value.Duration y) {
      return Durations.compare(x, y);
    }
    return a.equals(b) ? EQUAL : INCOMPARABLE;
  }

  /** In XSD 1.0 there is one zero, and NaN equals itself. */
  private static Order ofFloating(double a, double b) {
    if (Double.isNaN(a) != Double.isNaN(b)) {
      return INCOMPARABLE;
    }
    return a < b ? LESS : a > b ? GREATER : EQUAL;
  }
}
