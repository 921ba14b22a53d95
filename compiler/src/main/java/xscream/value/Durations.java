package xscream.value;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import xscream.value.Value.Duration;

/** Reads and orders durations. */
final class Durations {
  private static final Pattern FORM =
      Pattern.compile(
          "-?P(?=.)(?:(?<years>[0-9]+)Y)?(?:(?<months>[0-9]+)M)?(?:(?<days>[0-9]+)D)?"
              + "(?:T(?=.)(?:(?<hours>[0-9]+)H)?(?:(?<minutes>[0-9]+)M)?"
              + "(?:(?<seconds>[0-9]+)(?<fraction>\\.[0-9]+)?S)?)?");

  /** The days from which XML Schema measures durations in order to compare them. */
  private static final List<LocalDate> STARTS =
      List.of(
          LocalDate.of(1696, 9, 1),
          LocalDate.of(1697, 2, 1),
          LocalDate.of(1903, 3, 1),
          LocalDate.of(1903, 7, 1));

  private static final long SECONDS_PER_DAY = 86_400;

  // The calendar repeats every 400 years.
  private static final long MONTHS_PER_CYCLE = 4_800;
  private static final BigDecimal SECONDS_PER_CYCLE = BigDecimal.valueOf(146_097 * SECONDS_PER_DAY);

  private Durations() {}

  static Optional<Value> parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      return Optional.empty();
    }
    BigInteger months = part(parts, "years", 12).add(part(parts, "months", 1));
    BigInteger seconds =
        part(parts, "days", SECONDS_PER_DAY)
            .add(part(parts, "hours", 3600))
            .add(part(parts, "minutes", 60))
            .add(part(parts, "seconds", 1));
    if (months.max(seconds).bitLength() >= Long.SIZE) {
      throw new LimitException(
          "a duration may have at most " + Long.MAX_VALUE + " months, and as many seconds");
    }
    var fraction = new BigDecimal(Objects.requireNonNullElse(parts.group("fraction"), "0"));
    boolean zero = months.signum() == 0 && seconds.signum() == 0 && fraction.signum() == 0;
    boolean negative = text.startsWith("-") && !zero;
    return Optional.of(new Duration(negative, months.longValue(), seconds.longValue(), fraction));
  }

  private static BigInteger part(Matcher parts, String name, long unit) {
    return new BigInteger(Objects.requireNonNullElse(parts.group(name), "0"))
        .multiply(BigInteger.valueOf(unit));
  }

  static Order compare(Duration a, Duration b) {
    return Order.unanimous(
        STARTS.stream()
            .map(start -> Order.ofSign(length(a, start).compareTo(length(b, start))))
            .toList());
  }

  /** Its seconds from each of the four starts. Equal durations have equal lists. */
  static List<BigDecimal> lengths(Duration duration) {
    return STARTS.stream().map(start -> length(duration, start).stripTrailingZeros()).toList();
  }

  private static BigDecimal length(Duration duration, LocalDate start) {
    long months = duration.negative() ? -duration.months() : duration.months();
    long days = ChronoUnit.DAYS.between(start, start.plusMonths(months % MONTHS_PER_CYCLE));
    BigDecimal seconds = BigDecimal.valueOf(duration.seconds()).add(duration.fraction());
    return SECONDS_PER_CYCLE
        .multiply(BigDecimal.valueOf(months / MONTHS_PER_CYCLE))
        .add(BigDecimal.valueOf(days * SECONDS_PER_DAY))
        .add(duration.negative() ? seconds.negate() : seconds);
  }
}
