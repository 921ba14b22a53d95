package xscream.binding;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import xscream.Samples;
import xscream.binding.Representation.Enumeration;
import xscream.binding.Representation.Enumerator;
import xscream.schema.Builtin;

class RepresentationsTest extends Samples {
  private static final String COLOURS =
      simpleType("Colour", "token", "enumeration=red", "enumeration=green");

  private Representation formOf(String types) throws IOException {
    Binding binding = bind(types);
    return binding.forms().of(simple(binding, "T").id());
  }

  private List<String> valuesOf(String types) throws IOException {
    return ((Enumeration) formOf(types)).values().stream().map(Enumerator::text).toList();
  }

  private static String union(String members) {
    return "<simpleType name='T'><union memberTypes='" + members + "'/></simpleType>";
  }

  @ParameterizedTest
  @CsvSource({
    "integer, minInclusive=0 maxExclusive=256, 8, false",
    "integer, minInclusive=0 maxInclusive=256, 16, false",
    "integer, minExclusive=-129 maxInclusive=127, 8, true",
    "integer, minInclusive=-1 maxInclusive=128, 16, true",
    "integer, totalDigits=18, 64, true",
    "nonNegativeInteger, totalDigits=10, 64, true",
    "nonNegativeInteger, totalDigits=19, 64, false",
    "int, minInclusive=0 maxInclusive=1, 32, true"
  })
  void boundedIntegerGetsTheFittingWidth(String base, String facets, int bits, boolean signed)
      throws IOException {
    assertEquals(
        new Representation.Whole(bits, signed),
        formOf(simpleType("T", base, facets.split(" ", -1))));
  }

  @ParameterizedTest
  @CsvSource({"integer, minInclusive=0", "integer, totalDigits=19", "decimal, totalDigits=2"})
  void otherNumbersStayExact(String base, String facet) throws IOException {
    assertEquals(
        new Representation.Primitive(Builtin.DECIMAL), formOf(simpleType("T", base, facet)));
  }

  @Test
  void enumerationKeepsOnlyWhatItsOtherFacetsTake() throws IOException {
    assertEquals(List.of("red"), valuesOf(COLOURS + simpleType("T", "t:Colour", "maxLength=3")));
  }

  @Test
  void unionOfEnumerationsIsOneEnumeration() throws IOException {
    String more = simpleType("More", "token", "enumeration=red", "enumeration= sky  blue");
    assertEquals(
        List.of("red", "green", "sky blue"), valuesOf(COLOURS + more + union("t:Colour t:More")));
  }

  @Test
  void membersThatTreatSpacesDifferentlyStayApart() throws IOException {
    String exact = simpleType("Exact", "string", "enumeration= x");
    assertInstanceOf(
        Representation.Alternatives.class, formOf(COLOURS + exact + union("t:Colour t:Exact")));
  }

  @Test
  void restrictionThatChangesNothingHasTheTypeOfItsBase() throws IOException {
    Binding binding = bind(COLOURS + simpleType("T", "t:Colour", "maxLength=9"));
    assertEquals(
        binding.forms().of(simple(binding, "Colour").id()),
        binding.forms().of(simple(binding, "T").id()));
  }
}
