package xscream.plan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import xscream.Samples;
import xscream.binding.Binding;
import xscream.plan.Shortcut.Limit;

class ShortcutsTest extends Samples {
  private Optional<Shortcut> shortcut(String base, String... facets) throws IOException {
    Binding binding = bind(simpleType("T", base, facets));
    return new Shortcuts(binding).of(simple(binding, "T"));
  }

  private boolean isScanned(String pattern) throws IOException {
    return ((Shortcut.Text) shortcut("string", "pattern=" + pattern).orElseThrow())
        .runs()
        .isPresent();
  }

  @Test
  void integerBoundsBecomeInclusiveAndFitOneWord() throws IOException {
    assertEquals(
        Optional.of(new Shortcut.Whole(1, 99)),
        shortcut("integer", "minExclusive=0", "totalDigits=2"));
    assertEquals(Optional.of(new Shortcut.Whole(0, Long.MAX_VALUE)), shortcut("unsignedLong"));
  }

  @Test
  void decimalBoundsAreRoundedInwards() throws IOException {
    var decimal =
        (Shortcut.Decimal)
            shortcut("decimal", "minExclusive=-1.5", "maxExclusive=100").orElseThrow();
    assertEquals(Optional.of(new Limit<>(-1L, true)), decimal.min());
    assertEquals(Optional.of(new Limit<>(100L, false)), decimal.max());
    assertEquals(15, decimal.scale(), "so that the scaled bound has 18 digits at most");
  }

  @Test
  void onlyPatternsThatCannotSwallowMarkupAreScanned() throws IOException {
    assertTrue(isScanned("[A-Z]{2}-[0-9]{3}"));
    assertFalse(isScanned("[!-~]{3}"));
  }

  @ParameterizedTest
  @CsvSource({
    "int, pattern=[0-9]",
    "int, enumeration=1",
    "integer, minInclusive=9223372036854775808",
    "decimal, maxInclusive=1000000000000000000",
    "double, maxInclusive=INF",
    "date, minInclusive=2000-01-01",
    "ENTITY, minLength=1"
  })
  void facetThatNeedsTheGeneralReaderLeavesNoShortcut(String base, String facet)
      throws IOException {
    assertEquals(Optional.empty(), shortcut(base, facet));
  }
}
