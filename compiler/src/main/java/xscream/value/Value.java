package xscream.value;

import java.math.BigDecimal;
import java.util.List;
import java.util.OptionalInt;
import xscream.schema.XsdVersion;

/** A member of one of XML Schema's value spaces. */
public sealed interface Value {
  /** A string, anyURI or anySimpleType. */
  record Text(String text) implements Value {}

  /** A boolean. */
  record Truth(boolean value) implements Value {}

  /** A decimal or integer, with the scale that it was written with. */
  record Decimal(BigDecimal value) implements Value {}

  /** A double, or a float widened exactly. */
  record Floating(double value) implements Value {}

  /**
   * A dateTime, date, time or Gregorian part, in its own zone. Parts that the type lacks are 0, and
   * 24:00:00 is the start of the next day.
   *
   * @param year as a struct has it in both versions: 1 BCE is -1
   * @param version whose calendar and order apply
   * @param fraction of a second, below 1
   * @param zone minutes east of UTC
   */
  record Moment(
      int year,
      int month,
      int day,
      int hour,
      int minute,
      int second,
      BigDecimal fraction,
      OptionalInt zone,
      XsdVersion version)
      implements Value {}

  /** A duration. Its parts are not negative. */
  record Duration(boolean negative, long months, long seconds, BigDecimal fraction)
      implements Value {}

  /** Decoded binary data, as upper-case hex digits. */
  record Binary(String hex) implements Value {}

  /** A QName or NOTATION. */
  record Qualified(String namespace, String local) implements Value {}

  /** A list. */
  record Items(List<Constant> items) implements Value {}
}
