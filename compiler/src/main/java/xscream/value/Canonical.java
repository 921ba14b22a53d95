package xscream.value;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import xscream.schema.Builtin;
import xscream.schema.Schema;
import xscream.schema.SimpleType;
import xscream.value.Value.Moment;

/**
 * The canonical spellings of XSD 1.0, second edition. It defines none for durations, Gregorian
 * parts and qualified names, so those stay as they were written.
 */
final class Canonical {
  private static final int MINUTES_PER_DAY = 24 * 60;
  private static final int MOST_DOUBLE_DIGITS = 17;

  private Canonical() {}

  static String spell(Constant constant, Schema schema) {
    if (constant.value() instanceof Value.Items list) {
      return list.items().stream()
          .map(item -> spell(item, schema))
          .collect(Collectors.joining(" "));
    }
    var atomic = (SimpleType.Atomic) schema.simpleType(constant.type()).variety();
    return spell(atomic.builtin(), constant.value(), constant.text());
  }

  static String spell(Builtin type, Value value, String written) {
    return switch (type.primitive()) {
      case BOOLEAN -> Boolean.toString(((Value.Truth) value).value());
      case DECIMAL -> {
        BigDecimal number = ((Value.Decimal) value).value();
        yield type.isA(Builtin.INTEGER) ? number.toBigInteger().toString() : decimal(number);
      }
      case FLOAT, DOUBLE -> floating(type, ((Value.Floating) value).value());
      case DATE_TIME, TIME, DATE -> moment(type, (Moment) value, written);
      case HEX_BINARY -> ((Value.Binary) value).hex();
      case BASE64_BINARY -> written.replace(" ", "");
      default -> written;
    };
  }

  private static String decimal(BigDecimal number) {
    String digits = number.stripTrailingZeros().toPlainString();
    return digits.contains(".") ? digits : digits + ".0";
  }

  private static String floating(Builtin type, double number) {
    if (!Double.isFinite(number)) {
      return Double.toString(number).replace("Infinity", "INF");
    }
    BigDecimal digits = shortest(type, number);
    int exponent = digits.precision() - digits.scale() - 1;
    return decimal(digits.scaleByPowerOfTen(-exponent)) + "E" + exponent;
  }

  /** Double.toString will not do: its digits differ between versions of Java. */
  private static BigDecimal shortest(Builtin type, double number) {
    var exact = new BigDecimal(number);
    return IntStream.rangeClosed(1, MOST_DOUBLE_DIGITS)
        .mapToObj(count -> exact.round(new MathContext(count, RoundingMode.HALF_EVEN)))
        .filter(near -> (type == Builtin.FLOAT ? near.floatValue() : near.doubleValue()) == number)
        .findFirst()
        .orElse(exact);
  }

  private static String moment(Builtin type, Moment moment, String written) {
    try {
      return switch (type) {
        case DATE -> date(inRecoverableZone(moment)) + zone(inRecoverableZone(moment));
        case TIME -> time(inZone(moment, 0));
        default -> date(inZone(moment, 0)) + "T" + time(inZone(moment, 0));
      };
    } catch (LimitException e) {
      return written; // The same moment in UTC falls in a year that cannot be read back.
    }
  }

  /** A date keeps its first instant, in a zone from -11:59 to +12:00. */
  private static Moment inRecoverableZone(Moment date) {
    int latest = MINUTES_PER_DAY / 2;
    return inZone(date, latest - Math.floorMod(latest - date.zone().orElse(0), MINUTES_PER_DAY));
  }

  /** The same instant in another zone. A moment without a zone stays as it is. */
  private static Moment inZone(Moment moment, int zone) {
    if (moment.zone().isEmpty()) {
      return moment;
    }
    int minutes = moment.hour() * 60 + moment.minute() - moment.zone().getAsInt() + zone;
    int ofDay = Math.floorMod(minutes, MINUTES_PER_DAY);
    Moment day =
        minutes == ofDay
            ? moment
            : minutes < 0 ? Moments.startOfPreviousDay(moment) : Moments.startOfNextDay(moment);
    return new Moment(
        day.year(),
        day.month(),
        day.day(),
        ofDay / 60,
        ofDay % 60,
        moment.second(),
        moment.fraction(),
        OptionalInt.of(zone),
        moment.version());
  }

  private static String date(Moment moment) {
    return (moment.year() < 0 ? "-" : "")
        + String.format(
            Locale.ROOT,
            "%04d-%02d-%02d",
            Math.abs((long) moment.year()),
            moment.month(),
            moment.day());
  }

  private static String time(Moment moment) {
    return String.format(
            Locale.ROOT, "%02d:%02d:%02d", moment.hour(), moment.minute(), moment.second())
        + moment.fraction().stripTrailingZeros().toPlainString().substring(1)
        + zone(moment);
  }

  private static String zone(Moment moment) {
    if (moment.zone().isEmpty()) {
      return "";
    }
    int east = moment.zone().getAsInt();
    int minutes = Math.abs(east);
    return east == 0
        ? "Z"
        : String.format(
            Locale.ROOT, "%s%02d:%02d", east < 0 ? "-" : "+", minutes / 60, minutes % 60);
  }
}
