package xscream.value;

import java.math.BigDecimal;
import xscream.schema.Facets;

/** The facets that limit the length or the digits of a value. */
final class Sizes {
  private Sizes() {}

  static boolean fit(Value value, Facets facets) {
    if (value instanceof Value.Text string) {
      return lengthFits(string.text().codePointCount(0, string.text().length()), facets);
    } else if (value instanceof Value.Binary binary) {
      return lengthFits(binary.hex().length() / 2, facets);
    } else if (value instanceof Value.Items list) {
      return lengthFits(list.items().size(), facets);
    } else if (value instanceof Value.Decimal decimal) {
      return digitsFit(decimal.value().stripTrailingZeros(), facets);
    }
    // QName and NOTATION may state lengths too, but every value meets them.
    return true;
  }

  private static boolean lengthFits(long length, Facets facets) {
    return length >= facets.minLength().orElse(0)
        && length <= facets.maxLength().orElse(Long.MAX_VALUE);
  }

  private static boolean digitsFit(BigDecimal stripped, Facets facets) {
    int whole = Math.max(stripped.precision() - stripped.scale(), 0);
    int fraction = Math.max(stripped.scale(), 0);
    return whole + fraction <= facets.totalDigits().orElse(Integer.MAX_VALUE)
        && fraction <= facets.fractionDigits().orElse(Integer.MAX_VALUE);
  }
}
