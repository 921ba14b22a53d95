package xscream.value;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import xscream.schema.Builtin;
import xscream.schema.XsdVersion;

class CanonicalTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          BOOLEAN       | 1                             | true
          DECIMAL       | +500                          | 500.0
          DECIMAL       | -.50                          | -0.5
          DECIMAL       | -0.00                         | 0.0
          INT           | +0100                         | 100
          INTEGER       | -0                            | 0
          DOUBLE        | 124.36                        | 1.2436E2
          DOUBLE        | -0.001                        | -1.0E-3
          DOUBLE        | 2e23                          | 2.0E23
          DOUBLE        | 0e5                           | 0.0E0
          DOUBLE        | -1e999                        | -INF
          FLOAT         | NaN                           | NaN
          FLOAT         | 0.1                           | 1.0E-1
          FLOAT         | 16777217                      | 1.6777216E7
          DATE_TIME     | 1999-12-31T24:00:00.0         | 2000-01-01T00:00:00
          DATE_TIME     | 2000-03-01T00:30:07.250+01:00 | 2000-02-29T23:30:07.25Z
          DATE_TIME     | 0001-01-01T00:00:00+00:01     | -0001-12-31T23:59:00Z
          DATE_TIME     | -0001-12-31T23:00:00-01:00    | 0001-01-01T00:00:00Z
          DATE_TIME     | 2147483647-12-31T23:00:00-05:00 | 2147483647-12-31T23:00:00-05:00
          TIME          | 24:00:00                      | 00:00:00
          TIME          | 01:00:00+02:00                | 23:00:00Z
          TIME          | 23:00:00-02:00                | 01:00:00Z
          DATE          | 2002-10-10-00:00              | 2002-10-10Z
          DATE          | 2002-10-10+12:00              | 2002-10-10+12:00
          DATE          | 2002-10-10-11:59              | 2002-10-10-11:59
          DATE          | 2002-10-10+13:00              | 2002-10-09-11:00
          DATE          | 2002-10-31-12:00              | 2002-11-01+12:00
          HEX_BINARY    | 0aff                          | 0AFF
          BASE64_BINARY | Q U I =                       | QUI=
          DURATION      | P012M                         | P012M
          G_YEAR        | 2000+00:00                    | 2000+00:00
          """)
  void spellsAtoms(Builtin type, String written, String canonical) {
    assertEquals(canonical, spell(type, written));
    assertEquals(canonical, spell(type, canonical));
  }

  private static String spell(Builtin type, String text) {
    return Canonical.spell(
        type, Atoms.parse(type, text, Map.of(), XsdVersion.V1_0).orElseThrow(), text);
  }
}
