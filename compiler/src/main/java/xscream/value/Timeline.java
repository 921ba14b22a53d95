package xscream.value;

import java.math.BigDecimal;
import java.time.Month;
import java.time.Year;
import java.util.List;
import xscream.schema.XsdVersion;
import xscream.value.Value.Moment;

/**
 * The calendar and the order of its moments. The leap-year rule applies to the year as written, so
 * -0004 is a leap year. XSD 1.0 has no year 0, and 1.1 writes 1 BCE as that.
 */
final class Timeline {
  static final int MAX_ZONE_MINUTES = 14 * 60;

  private static final int DAYS_OF_YEAR_0 = 366;
  private static final int DAY_MINUTES = 24 * 60;

  /** Stands in for a missing year. It is a leap year, so --02-29 exists. */
  private static final int ANY_YEAR = 1972;

  private Timeline() {}

  /** A year or month of 0 is a missing one, which allows the most days. */
  static int daysInMonth(int year, int month, XsdVersion version) {
    return Month.of(Math.max(month, 1)).length(Year.isLeap(written(year, version)));
  }

  private static int written(int year, XsdVersion version) {
    return version == XsdVersion.V1_1 && year < 0 ? year + 1 : year;
  }

  /** A moment without a zone could be in any, so it is ordered only if all zones agree. */
  static Order compare(Moment a, Moment b) {
    BigDecimal difference = instant(a).subtract(instant(b));
    if (a.zone().isPresent() == b.zone().isPresent()) {
      return Order.ofSign(difference.signum());
    }
    BigDecimal doubt = BigDecimal.valueOf(MAX_ZONE_MINUTES * 60L);
    return Order.unanimous(
        List.of(
            Order.ofSign(difference.subtract(doubt).signum()),
            Order.ofSign(difference.add(doubt).signum())));
  }

  /** Seconds from the start of the year 1 in UTC, which also stands in for a missing zone. */
  static BigDecimal instant(Moment moment) {
    int year = moment.year() == 0 ? ANY_YEAR : written(moment.year(), moment.version());
    int monthStart = Month.of(Math.max(moment.month(), 1)).firstDayOfYear(Year.isLeap(year)) - 1;
    long days = daysBefore(year, moment.version()) + monthStart + Math.max(moment.day(), 1) - 1;
    long minutes = days * DAY_MINUTES + minuteOfDay(moment);
    return BigDecimal.valueOf(minutes * 60 + moment.second()).add(moment.fraction());
  }

  /** In UTC. In 1.0 an xs:time recurs every day, so it wraps: 23:00:00-05:00 is 04:00:00Z. */
  private static int minuteOfDay(Moment moment) {
    int minute = moment.hour() * 60 + moment.minute() - moment.zone().orElse(0);
    boolean isTime = moment.year() == 0 && moment.month() == 0 && moment.day() == 0;
    return isTime && moment.version() == XsdVersion.V1_0
        ? Math.floorMod(minute, DAY_MINUTES)
        : minute;
  }

  /** Division rounds towards zero, which mirrors the leap years before the year 1. */
  private static long daysBefore(int year, XsdVersion version) {
    if (version == XsdVersion.V1_1 && year <= 0) {
      return daysBefore(year, XsdVersion.V1_0) - DAYS_OF_YEAR_0;
    }
    long years = year > 0 ? year - 1L : year;
    return years * 365 + years / 4 - years / 100 + years / 400;
  }
}
