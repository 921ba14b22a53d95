package xscream.tables;

import xscream.binding.Representation;
import xscream.schema.Builtin;

/** What the runtime reads the text of a simple type as. Images store these by their order. */
public enum ValueKind {
  STRING,
  URI,
  BOOLEAN,
  INTEGER,
  UNSIGNED,
  DECIMAL,
  FLOAT,
  DOUBLE,
  DURATION,
  DATE_TIME,
  TIME,
  DATE,
  G_YEAR_MONTH,
  G_YEAR,
  G_MONTH_DAY,
  G_DAY,
  G_MONTH,
  HEX_BINARY,
  BASE64_BINARY,
  QNAME,
  NOTATION,
  LIST,
  /** No value has it: each has the kind of a member. */
  UNION;

  public static ValueKind of(Representation form) {
    if (form instanceof Representation.Whole whole) {
      return whole.bits() == Long.SIZE && !whole.signed() ? UNSIGNED : INTEGER;
    } else if (form instanceof Representation.Primitive primitive) {
      return of(primitive.builtin());
    } else if (form instanceof Representation.Enumeration enumeration) {
      return of(enumeration.builtin());
    }
    return form instanceof Representation.Sequence ? LIST : UNION;
  }

  private static ValueKind of(Builtin builtin) {
    return switch (builtin.primitive()) {
      case ANY_SIMPLE_TYPE, ANY_ATOMIC_TYPE -> STRING;
      case ANY_URI -> URI;
      default -> valueOf(builtin.primitive().name());
    };
  }
}
