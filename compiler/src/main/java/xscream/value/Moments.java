package xscream.value;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import xscream.schema.Builtin;
import xscream.schema.XsdVersion;
import xscream.value.Value.Moment;

/** Reads dates, times and their Gregorian parts. */
final class Moments {
  private static final String YEAR = "(-?(?:[1-9][0-9]{3,}|0[0-9]{3}))";
  private static final String MONTH = "(0[1-9]|1[0-2])";
  private static final String DAY = "(0[1-9]|[12][0-9]|3[01])";
  private static final String TIME = "([01][0-9]|2[0-4]):([0-5][0-9]):([0-5][0-9])(\\.[0-9]+)?";
  private static final String ZONE = "(Z|[+-](?:(?:0[0-9]|1[0-3]):[0-5][0-9]|14:00))?";

  // A part that a type lacks is an empty group, so that all forms number their groups alike.
  private static final String NONE = "()";
  private static final String NO_TIME = NONE.repeat(4);

  private static final Map<Builtin, Pattern> FORMS =
      Map.of(
          Builtin.DATE_TIME, form(YEAR, "-", MONTH, "-", DAY, "T", TIME),
          Builtin.TIME, form(NONE, NONE, NONE, TIME),
          Builtin.DATE, form(YEAR, "-", MONTH, "-", DAY, NO_TIME),
          Builtin.G_YEAR_MONTH, form(YEAR, "-", MONTH, NONE, NO_TIME),
          Builtin.G_YEAR, form(YEAR, NONE, NONE, NO_TIME),
          Builtin.G_MONTH_DAY, form(NONE, "--", MONTH, "-", DAY, NO_TIME),
          Builtin.G_DAY, form(NONE, NONE, "---", DAY, NO_TIME),
          Builtin.G_MONTH, form(NONE, "--", MONTH, NONE, NO_TIME));

  private Moments() {}

  private static Pattern form(String... parts) {
    return Pattern.compile(String.join("", parts) + ZONE);
  }

  static Optional<Value> parse(Builtin type, String text, XsdVersion version) {
    return Optional.ofNullable(FORMS.get(type))
        .map(form -> form.matcher(text))
        .filter(Matcher::matches)
        .filter(parts -> version == XsdVersion.V1_1 || !parts.group(1).matches("-?0000"))
        .map(parts -> asWritten(parts, version))
        .filter(Moments::exists)
        .map(moment -> moment.hour() == 24 ? startOfNextDay(moment) : moment);
  }

  private static Moment asWritten(Matcher parts, XsdVersion version) {
    BigInteger year = new BigInteger(orZero(parts, 1));
    boolean isShifted =
        version == XsdVersion.V1_1 && !parts.group(1).isEmpty() && year.signum() <= 0;
    return new Moment(
        checkYear(isShifted ? year.subtract(BigInteger.ONE) : year),
        Integer.parseInt(orZero(parts, 2)),
        Integer.parseInt(orZero(parts, 3)),
        Integer.parseInt(orZero(parts, 4)),
        Integer.parseInt(orZero(parts, 5)),
        Integer.parseInt(orZero(parts, 6)),
        new BigDecimal(orZero(parts, 7)),
        parts.group(8) == null ? OptionalInt.empty() : OptionalInt.of(zone(parts.group(8))),
        version);
  }

  private static String orZero(Matcher parts, int group) {
    String part = parts.group(group);
    return part == null || part.isEmpty() ? "0" : part;
  }

  private static int zone(String text) {
    if (text.equals("Z")) {
      return 0;
    }
    int minutes = Integer.parseInt(text, 1, 3, 10) * 60 + Integer.parseInt(text, 4, 6, 10);
    return text.startsWith("-") ? -minutes : minutes;
  }

  private static int checkYear(BigInteger year) {
    if (year.bitLength() >= Integer.SIZE) {
      throw new LimitException("a year must lie between -2147483648 and 2147483647");
    }
    return year.intValue();
  }

  private static boolean exists(Moment moment) {
    boolean onTheHour =
        moment.minute() == 0 && moment.second() == 0 && moment.fraction().signum() == 0;
    return moment.day() <= Timeline.daysInMonth(moment.year(), moment.month(), moment.version())
        && (moment.hour() < 24 || onTheHour);
  }

  static Moment startOfPreviousDay(Moment moment) {
    int year = moment.year();
    int month = moment.month();
    int day = Math.max(moment.day() - 1, 0);
    if (moment.day() == 1) {
      if (month == 1) {
        year = year == 1 ? -1 : checkYear(BigInteger.valueOf(year - 1L));
      }
      month = month == 1 ? 12 : month - 1;
      day = Timeline.daysInMonth(year, month, moment.version());
    }
    return new Moment(
        year, month, day, 0, 0, 0, moment.fraction(), moment.zone(), moment.version());
  }

  static Moment startOfNextDay(Moment moment) {
    int year = moment.year();
    int month = moment.month();
    int day = moment.day() == 0 ? 0 : moment.day() + 1;
    if (day > Timeline.daysInMonth(year, month, moment.version())) {
      day = 1;
      month++;
    }
    if (month > 12) {
      month = 1;
      year = year == -1 ? 1 : checkYear(BigInteger.valueOf(year + 1L));
    }
    return new Moment(
        year, month, day, 0, 0, 0, moment.fraction(), moment.zone(), moment.version());
  }
}
