package xscream.emit;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import xscream.emit.Expr.Fields;
import xscream.schema.Name;
import xscream.schema.XsdVersion;
import xscream.tables.ConstantRow;
import xscream.tables.ValueKind;
import xscream.value.Value;

/** Constants of the schema as xs_value, exactly as the runtime would have read them. */
final class ValueRows {
  private static final int NANOSECOND_DIGITS = 9;

  private final Tables tables;

  ValueRows(Tables tables) {
    this.tables = tables;
  }

  Expr.Address address(ConstantRow constant) {
    return tables.values.intern(row(constant));
  }

  Expr row(ConstantRow constant) {
    Fields fields =
        new Fields()
            .set("kind", Expr.constant("XS_", constant.kind()))
            .set("member", constant.member())
            .set("enumerator", constant.enumerator())
            .set("text", Expr.string(constant.text()));
    if (constant.value() instanceof Value.Floating floating && !Double.isFinite(floating.value())) {
      return byBits(fields, constant.kind(), floating.value());
    }
    if (constant.value() instanceof Value.Moment moment && moment.version() == XsdVersion.V1_1) {
      return fields
          .set(
              "private_marked",
              new Fields()
                  .set(Ctypes.Kind.of(constant.kind()).member(), moment(moment))
                  .set("mark", Expr.token("XS_XSD11_MARK"))
                  .braces())
          .braces();
    }
    return fields.set(Ctypes.Kind.of(constant.kind()).member(), payload(constant)).braces();
  }

  /** Not every C compiler takes an infinity or a NaN as a constant. */
  private static Expr byBits(Fields fields, ValueKind kind, double value) {
    return kind == ValueKind.FLOAT
        ? fields
            .set(
                "private_float_bits",
                Expr.bits(Integer.toUnsignedLong(Float.floatToIntBits((float) value))))
            .braces()
        : fields.set("unsigned_integer", Expr.bits(Double.doubleToLongBits(value))).braces();
  }

  private Expr payload(ConstantRow constant) {
    Value value = constant.value();
    if (value instanceof Value.Decimal decimal) {
      return number(constant.kind(), decimal.value(), constant.text());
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
    } else if (value instanceof Value.Items) {
      List<Expr> items = constant.items().stream().map(this::row).toList();
      return new Fields()
          .set("items", tables.values.intern(items))
          .set("count", items.size())
          .braces();
    }
    return Expr.string(constant.text());
  }

  private static Expr number(ValueKind kind, BigDecimal value, String text) {
    if (kind == ValueKind.INTEGER) {
      return Expr.number(value.longValueExact());
    }
    if (kind == ValueKind.UNSIGNED) {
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
    return decimal("digits", Expr.literal(text)).set("private_size", text.length());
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
