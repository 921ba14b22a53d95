package xscream.value;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigDecimal;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import xscream.schema.Builtin;
import xscream.schema.XsdVersion;

class AtomsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          BOOLEAN       | true,false,1,0                   | TRUE,01,
          DECIMAL       | 1.,.5,+0.0,-007                  | .,1e3,+,١,
          INT           | -0,+12                           | 1.0,1.,
          DOUBLE        | 1.e+3,-.5E-9,INF,-INF,NaN,1e999  | +INF,-NaN,Infinity,1e,1d,0x1p3,
          LANGUAGE      | en,x-klingon-1                   | en-,1a,abcdefghi,en_US,
          NMTOKEN       | -1,a:b                           | a b,
          NAME          | :a,é·,𐀀                         | -a,·a,
          NCNAME        | _a.b                             | a:b,1a
          QNAME         | a,p:a,xml:lang                   | q:a,:a,p:,p:a:b,
          HEX_BINARY    | 0aFf,                            | a,0g,0a ff
          BASE64_BINARY | QQ==,QUI=,Q U J D,QQ = =,        | QR==,QUJ=,QQ,Q===,QQ==QQ==
          DURATION      | P1Y,-PT0.5S,P1Y2M3DT4H5M6S       | P,PT,P1DT,P1S,P1M1Y,P1.5Y,PT1.S,+P1Y
          DATE          | 2000-02-29,12345-01-01Z          | 1900-02-29,2001-04-31,2001-1-01
          G_YEAR        | 0001,-0001,2000+14:00,2000-05:00 | 0000,-0000,01234,999,+2000,2000+14:01
          G_YEAR_MONTH  | 2000-12                          | 2000-13,2000-00
          G_MONTH_DAY   | --02-29                          | --02-30,--06-31
          G_DAY         | ---31Z                           | ---32,---00
          G_MONTH       | --05,--05-05:00                  | --05--,--13
          TIME          | 24:00:00.0,23:59:59.999Z         | 24:00:01,24:00:00.1,12:00:60,12:00:00.
          DATE_TIME     | 2000-01-01T00:00:00-00:00        | 2000-01-01,2000-01-01T00:00
          ANY_URI       | a b,é,urn:a[1],?q[]=1,#,%4a,     | %,%4g,a#b#c,:a,1a:b,a:,a[1]
          ANY_URI       | http://[::1]:80/,http://,./a:b | http://[x]/,http://a]/
          ANY_URI       | //[1:2:3:4:5:6:7:8],//[::1.2.3.4] | //[1:2],//[1::2::3],//[::1]:65536
          """)
  void knowsTheLexicalSpace(Builtin type, String valid, String invalid) {
    for (String text : valid.split(",", -1)) {
      assertTrue(parse(type, text).isPresent(), text);
    }
    for (String text : invalid.split(",", -1)) {
      assertEquals(Optional.empty(), parse(type, text), text);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "TIME,      24:00:00,             00:00:00",
    "DATE_TIME, 2000-02-28T24:00:00Z, 2000-02-29T00:00:00Z",
    "DATE_TIME, 1999-12-31T24:00:00,  2000-01-01T00:00:00",
    "DATE_TIME, -0001-12-31T24:00:00, 0001-01-01T00:00:00",
    "DURATION,  -P0D,                 PT0S"
  })
  void normalizes(Builtin type, String text, String normal) {
    assertEquals(parse(type, normal).orElseThrow(), parse(type, text).orElseThrow());
  }

  @Test
  void yieldsValues() {
    assertEquals(Optional.of(new Value.Floating(0.1f)), parse(Builtin.FLOAT, "0.1"));
    assertEquals(Optional.of(new Value.Binary("FF00")), parse(Builtin.BASE64_BINARY, "/wA="));
    assertEquals(Optional.of(new Value.Qualified("urn:p", "a")), parse(Builtin.QNAME, "p:a"));
    assertEquals(Optional.of(new Value.Qualified("urn:default", "a")), parse(Builtin.QNAME, "a"));
    assertEquals(
        Optional.of(new Value.Duration(true, 14, 90_061, new BigDecimal("0.5"))),
        parse(Builtin.DURATION, "-P1Y2M1DT1H1M1.5S"));
  }

  @ParameterizedTest
  @CsvSource({
    "G_YEAR,    2147483647,                2147483648",
    "G_YEAR,    -2147483648,               -2147483649",
    "DATE_TIME, 2147483647-12-31T23:59:59, 2147483647-12-31T24:00:00",
    "DURATION,  P9223372036854775807M,     P1Y9223372036854775807M",
    "DURATION,  PT9223372036854775807S,    PT9223372036854775808S"
  })
  void hasLimits(Builtin type, String last, String past) {
    assertTrue(parse(type, last).isPresent());
    assertThrows(LimitException.class, () -> parse(type, past));
  }

  @ParameterizedTest
  @CsvSource({
    "LANGUAGE, a, -b",
    "QNAME, a, 𐀀b",
    "HEX_BINARY, 00, ff",
    "BASE64_BINARY, QUJD, QUJD",
    "ANY_URI, a, /𐀀"
  })
  void takesLongText(Builtin type, String start, String repeated) {
    assertTrue(parse(type, start + repeated.repeat(100_000)).isPresent());
  }

  private static Optional<Value> parse(Builtin type, String text) {
    return Atoms.parse(type, text, Map.of("p", "urn:p", "", "urn:default"), XsdVersion.V1_0);
  }
}
