package xscream.emit;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import xscream.binding.Binding;
import xscream.binding.Representation;
import xscream.emit.Ctypes.Kind;
import xscream.emit.Expr.Fields;
import xscream.schema.Builtin;
import xscream.schema.Literal;
import xscream.schema.Name;
import xscream.schema.Schema;
import xscream.schema.SchemaException;
import xscream.schema.SimpleType;
import xscream.schema.TypeId;
import xscream.schema.ValueConstraint;
import xscream.value.Constant;
import xscream.value.Value;

/** Constants of the schema as xs_value, exactly as the runtime would have read them. */
final class ValueRows {
  private static final int NANOSECOND_DIGITS = 9;

  private final Binding binding;
  private final Ctypes ctypes;
  private final Tables tables;

  ValueRows(Binding binding, Ctypes ctypes, Tables tables) {
    this.binding = binding;
    this.ctypes = ctypes;
    this.tables = tables;
  }

  /** The default or fixed value of a declaration. For mixed content it is plain text. */
  Expr.Address constraint(TypeId declared, ValueConstraint constraint) {
    Literal literal = constraint.value();
    TypeId type = binding.valueType(declared).orElse(Schema.ANY_SIMPLE_TYPE);
    Constant constant = binding.values().read(type, literal).orElseThrow(() -> invalid(literal));
    return tables.values.intern(row(type, constant));
  }

  private static SchemaException invalid(Literal literal) {
    String message = "'" + literal.text() + "' is not valid for its type";
    return new SchemaException(literal.location(), message);
  }

  Expr row(TypeId declared, Constant constant) {
    boolean isUnion = binding.forms().of(declared) instanceof Representation.Alternatives;
    TypeId type = isUnion ? constant.type() : declared;
    Kind kind = kindOf(type, constant.value());
    Fields fields =
        new Fields()
            .set("kind", Expr.token(kind.constant()))
            .set("member", isUnion ? constant.member() : 0);
    if (binding.forms().of(type) instanceof Representation.Enumeration form) {
      fields.set("enumerator", form.numberOf(constant.text()));
    }
    fields.set("text", Expr.text(constant.text()));
    if (constant.value() instanceof Value.Floating floating && !Double.isFinite(floating.value())) {
      return byBits(fields, kind, floating.value());
    }
    return fields.set(kind.member(), payload(type, kind, constant)).braces();
  }

  /** Not every C compiler takes an infinity or a NaN as a constant. */
  private static Expr byBits(Fields fields, Kind kind, double value) {
    return kind.equals(Kind.of(Builtin.FLOAT))
        ? fields
            .set(
                "private_float_bits",
                Expr.bits(Integer.toUnsignedLong(Float.floatToIntBits((float) value))))
            .braces()
        : fields.set(Kind.UNSIGNED.member(), Expr.bits(Double.doubleToLongBits(value))).braces();
  }

  /** An exclusive bound may lie just past its type's machine integer. */
  private Kind kindOf(TypeId type, Value value) {
    Kind kind = ctypes.kind(type);
    if (value instanceof Value.Decimal decimal) {
      BigInteger whole = decimal.value().toBigInteger();
      boolean fits =
          kind.equals(Kind.UNSIGNED)
              ? whole.signum() >= 0 && whole.bitLength() <= Long.SIZE
              : whole.bitLength() < Long.SIZE;
      return fits ? kind : Kind.of(Builtin.DECIMAL);
    }
    return kind;
  }

  private Expr payload(TypeId type, Kind kind, Constant constant) {
    Value value = constant.value();
    if (value instanceof Value.Decimal decimal) {
      return number(kind, decimal.value(), constant.text());
    } else if (value instanceof Value.Truth truth) {
      return Expr.token(Boolean.toString(truth.value()));
    } else if (value instanceof Value.Floating floating) {
      return Expr.floating(floating.value());
    } else if (value instanceof Value.Moment moment) {
      return moment(moment);
    } else if (value instanceof Value.Duration duration) {
      return duration(duration);
    } else if (value instanceof Value.Binary binary) {
      return bytes(HexFormat.of().parseHex(binary.hex()));
    } else if (value instanceof Value.Qualified name) {
      return Expr.name(new Name(name.namespace(), name.local()));
    } else if (value instanceof Value.Items list) {
      TypeId item = ((SimpleType.ListOf) binding.schema().simpleType(type).variety()).item();
      List<Expr> items = list.items().stream().map(each -> row(item, each)).toList();
      return new Fields()
          .set("items", tables.values.intern(items))
          .set("count", items.size())
          .braces();
    }
    return Expr.text(constant.text());
  }

  private static Expr number(Kind kind, BigDecimal value, String text) {
    if (kind.equals(Kind.INTEGER)) {
      return Expr.number(value.longValueExact());
    }
    if (kind.equals(Kind.UNSIGNED)) {
      return Expr.token("UINT64_C(" + value.toBigIntegerExact() + ")");
    }
    BigDecimal bare = value.stripTrailingZeros();
    return Stream.of(value, bare.setScale(Math.max(bare.scale(), 0), RoundingMode.UNNECESSARY))
        .filter(scaled -> scaled.unscaledValue().bitLength() < Long.SIZE)
        .findFirst()
        .map(ValueRows::byUnits)
        .orElseGet(() -> byDigits(text))
        .braces();
  }

  private static Fields byUnits(BigDecimal value) {
    Expr units = Expr.number(value.unscaledValue().longValueExact());
    return decimal("units", units).set("private_scale", value.scale());
  }

  private static Fields byDigits(String text) {
    return decimal("digits", Expr.token(Quoting.string(text))).set("private_size", text.length());
  }

  private static Fields decimal(String member, Expr value) {
    return new Fields().set("private_", new Fields().set(member, value).braces());
  }

  private static long nanoseconds(BigDecimal fraction) {
    return fraction.movePointRight(NANOSECOND_DIGITS).longValue();
  }

  /** The parts that a type lacks are zero, so the one initializer serves all three structs. */
  private static Expr moment(Value.Moment moment) {
    return new Fields()
        .set("year", moment.year())
        .set("month", moment.month())
        .set("day", moment.day())
        .set("hour", moment.hour())
        .set("minute", moment.minute())
        .set("second", moment.second())
        .set("nanosecond", nanoseconds(moment.fraction()))
        .set("has_zone", moment.zone().isPresent())
        .set("zone", moment.zone().orElse(0))
        .braces();
  }

  private static Expr duration(Value.Duration duration) {
    return new Fields()
        .set("months", duration.months())
        .set("seconds", duration.seconds())
        .set("nanosecond", nanoseconds(duration.fraction()))
        .set("negative", duration.negative())
        .braces();
  }

  private Expr bytes(byte[] bytes) {
    List<Integer> numbers =
        IntStream.range(0, bytes.length).mapToObj(i -> bytes[i] & 0xFF).toList();
    return new Fields()
        .set("data", tables.bytes.internNumbers(numbers.isEmpty() ? List.of(0) : numbers))
        .set("size", bytes.length)
        .braces();
  }
}
