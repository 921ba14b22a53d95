package xscream.value;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import xscream.schema.Builtin;
import xscream.schema.XsdVersion;

class OrderTest {
  @ParameterizedTest
  @CsvSource({
    "DECIMAL,     1.0,                       EQUAL,        01",
    "DOUBLE,      -0,                        EQUAL,        0",
    "DOUBLE,      NaN,                       EQUAL,        NaN",
    "DOUBLE,      NaN,                       INCOMPARABLE, INF",
    "FLOAT,       16777217,                  EQUAL,        16777216",
    "DATE_TIME,   2000-01-01T00:30:00+01:00, EQUAL,        1999-12-31T23:30:00Z",
    "DATE_TIME,   -0001-12-31T23:00:00-01:00, EQUAL,       0001-01-01T00:00:00Z",
    "DATE_TIME,   -0005-12-31T23:00:00-01:00, EQUAL,       -0004-01-01T00:00:00Z",
    "DATE_TIME,   -0004-12-31T23:00:00-01:00, EQUAL,       -0003-01-01T00:00:00Z",
    "DATE_TIME,   2000-01-01T00:00:00,       INCOMPARABLE, 2000-01-01T14:00:00Z",
    "DATE_TIME,   2000-01-01T00:00:00,       LESS,         2000-01-01T14:00:00.001Z",
    "TIME,        01:00:00Z,                 EQUAL,        23:00:00-02:00",
    "TIME,        23:00:00-05:00,            LESS,         05:00:00Z",
    "TIME,        23:00:00Z,                 LESS,         00:30:00+01:00",
    "G_DAY,       ---01+13:00,               LESS,         ---01-13:00",
    "G_MONTH_DAY, --02-29,                   LESS,         --03-01",
    "DURATION,    P1D,                       EQUAL,        PT24H",
    "DURATION,    P27D,                      LESS,         P1M",
    "DURATION,    P28D,                      INCOMPARABLE, P1M",
    "DURATION,    P31D,                      INCOMPARABLE, P1M",
    "DURATION,    P1Y,                       LESS,         P367D",
    "DURATION,    -P32D,                     LESS,         -P1M",
    "DURATION,    PT9223372036854775807S,    LESS,         P9223372036854775807M"
  })
  void compares(Builtin type, String a, Order order, String b) {
    assertEquals(order, Order.of(parse(type, a), parse(type, b)));
    assertEquals(
        order == Order.LESS ? Order.GREATER : order, Order.of(parse(type, b), parse(type, a)));
  }

  @Test
  void countsDaysAsJavaTimeDoes() {
    var random = new Random(1);
    for (int i = 0; i < 2_000; i++) {
      long days = random.nextInt(3_000_000);
      var date =
          (Value.Moment) parse(Builtin.DATE, LocalDate.of(1, 1, 1).plusDays(days).toString());
      assertEquals(BigDecimal.valueOf(days * 86_400), Timeline.instant(date));
    }
  }

  private static Value parse(Builtin type, String text) {
    return Atoms.parse(type, text, Map.of(), XsdVersion.V1_0).orElseThrow();
  }
}
