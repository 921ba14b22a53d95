package xscream.value;

import java.math.BigDecimal;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import xscream.schema.Builtin;
import xscream.schema.XsdVersion;

/** The lexical spaces of the built-in atomic types. */
final class Atoms {
  // The name characters of XML 1.0, fifth edition, without the colon.
  private static final String START =
      "A-Z_a-z\\xC0-\\xD6\\xD8-\\xF6\\xF8-\\x{2FF}\\x{370}-\\x{37D}\\x{37F}-\\x{1FFF}"
          + "\\x{200C}\\x{200D}\\x{2070}-\\x{218F}\\x{2C00}-\\x{2FEF}\\x{3001}-\\x{D7FF}"
          + "\\x{F900}-\\x{FDCF}\\x{FDF0}-\\x{FFFD}\\x{10000}-\\x{EFFFF}";
  private static final String REST = START + "\\-.0-9\\xB7\\x{300}-\\x{36F}\\x{203F}\\x{2040}";

  // Possessive loops take no stack, however long the text is.
  private static final Pattern NMTOKEN = Pattern.compile("[:" + REST + "]++");
  private static final Pattern NAME = Pattern.compile("[:" + START + "][:" + REST + "]*+");
  private static final Pattern NCNAME = Pattern.compile("[" + START + "][" + REST + "]*+");
  private static final Pattern QNAME = Pattern.compile(NCNAME + "(?::" + NCNAME + ")?");
  private static final Pattern LANGUAGE = Pattern.compile("[a-zA-Z]{1,8}(?:-[a-zA-Z0-9]{1,8})*+");
  private static final Pattern INTEGER = Pattern.compile("[+-]?[0-9]++");
  private static final Pattern DECIMAL = Pattern.compile("[+-]?(?:[0-9]++\\.?[0-9]*+|\\.[0-9]++)");
  private static final Pattern FLOATING =
      Pattern.compile(DECIMAL + "(?:[eE]" + INTEGER + ")?|-?INF|NaN");
  private static final Pattern HEX = Pattern.compile("(?:[0-9a-fA-F]{2})*+");

  /** The bits that padding leaves over must be zero. */
  private static final Pattern BASE64 =
      Pattern.compile(
          "(?:[A-Za-z0-9+/]{4})*+(?:[A-Za-z0-9+/]{2}[AEIMQUYcgkosw048]=|[A-Za-z0-9+/][AQgw]==)?");

  private Atoms() {}

  /**
   * Reads text whose white space is already normalized. The ranges of the integer types are facets,
   * and so are not checked here.
   *
   * @throws LimitException for a year or a duration that is too large
   */
  static Optional<Value> parse(
      Builtin type, String text, Map<String, String> namespaces, XsdVersion version) {
    boolean isNewer = version == XsdVersion.V1_1;
    return switch (type.primitive()) {
      case BOOLEAN -> truth(text);
      case DECIMAL ->
          matching(type == Builtin.DECIMAL ? DECIMAL : INTEGER, text)
              .map(digits -> new Value.Decimal(new BigDecimal(digits)));
      case FLOAT, DOUBLE ->
          matching(FLOATING, isNewer && text.equals("+INF") ? "INF" : text)
              .map(digits -> floating(type, digits));
      case DURATION -> Durations.parse(text);
      case DATE_TIME, TIME, DATE, G_YEAR_MONTH, G_YEAR, G_MONTH_DAY, G_DAY, G_MONTH ->
          Moments.parse(type.primitive(), text, version);
      case HEX_BINARY ->
          matching(HEX, text).map(digits -> new Value.Binary(digits.toUpperCase(Locale.ROOT)));
      case BASE64_BINARY -> matching(BASE64, text.replace(" ", "")).map(Atoms::base64);
      case ANY_URI ->
          Optional.of(text).filter(uri -> isNewer || Uris.isValid(uri)).map(Value.Text::new);
      case QNAME, NOTATION -> matching(QNAME, text).flatMap(name -> resolve(name, namespaces));
      default -> string(type, text).map(Value.Text::new);
    };
  }

  private static Optional<String> string(Builtin type, String text) {
    return switch (type) {
      case LANGUAGE -> matching(LANGUAGE, text);
      case NMTOKEN -> matching(NMTOKEN, text);
      case NAME -> matching(NAME, text);
      case NCNAME, ID, IDREF, ENTITY -> matching(NCNAME, text);
      default -> Optional.of(text);
    };
  }

  private static Optional<String> matching(Pattern form, String text) {
    return form.matcher(text).matches() ? Optional.of(text) : Optional.empty();
  }

  private static Optional<Value> truth(String text) {
    return switch (text) {
      case "true", "1" -> Optional.of(new Value.Truth(true));
      case "false", "0" -> Optional.of(new Value.Truth(false));
      default -> Optional.empty();
    };
  }

  private static Value floating(Builtin type, String text) {
    String digits = text.replace("INF", "Infinity");
    return new Value.Floating(
        type == Builtin.FLOAT ? Float.parseFloat(digits) : Double.parseDouble(digits));
  }

  private static Value base64(String text) {
    return new Value.Binary(
        HexFormat.of().withUpperCase().formatHex(Base64.getDecoder().decode(text)));
  }

  private static Optional<Value> resolve(String name, Map<String, String> namespaces) {
    int colon = name.indexOf(':');
    String prefix = name.substring(0, Math.max(colon, 0));
    String namespace =
        prefix.equals(XMLConstants.XML_NS_PREFIX)
            ? XMLConstants.XML_NS_URI
            : namespaces.getOrDefault(prefix, "");
    return namespace.isEmpty() && !prefix.isEmpty()
        ? Optional.empty()
        : Optional.of(new Value.Qualified(namespace, name.substring(colon + 1)));
  }
}
