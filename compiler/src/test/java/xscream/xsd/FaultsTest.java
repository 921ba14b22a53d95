package xscream.xsd;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import xscream.schema.SchemaException;
import xscream.schema.XsdVersion;

class FaultsTest extends SchemaFiles {
  /** A type T whose facets start on line 3. */
  private static String restriction(String base, String facets) {
    return "<xs:simpleType name='T'><xs:restriction base='%s'>\n%s</xs:restriction></xs:simpleType>"
        .formatted(base, facets);
  }

  private static String sequence(String particles) {
    return "<xs:complexType name='T'><xs:sequence>" + particles + "</xs:sequence></xs:complexType>";
  }

  private static String repeat(int count, String template) {
    return IntStream.range(0, count)
        .mapToObj(i -> template.formatted(i, i + 1))
        .collect(Collectors.joining("\n"));
  }

  private void assertFault(String start, String part, String body) throws IOException {
    String message = failure(body);
    assertTrue(message.startsWith(start) && message.contains(part), message);
  }

  @Test
  void faultIsPlacedInItsOwnFile() throws IOException {
    document("part.xsd", "", "\n  <xs:element\n name='a' type='xs:int' default='x'/>");
    assertEquals(
        "part.xsd:3:3: error: 'x' is not a valid value for the element 'a' [e-props-correct.2]",
        failure("<xs:include schemaLocation='part.xsd'/>"));
  }

  @Test
  void documentMustBeWellFormedSchema() throws IOException {
    assertFault("s.xsd:2:", "not well-formed XML", "<xs:element name='a'>");
    assertTrue(failure(write("x.xml", "<a/>")).startsWith("x.xml:1:1: error: not a schema"));
    assertTrue(failure(write("empty.xsd", "")).startsWith("empty.xsd:1:1: error: "));
  }

  @Test
  void secondDefinitionIsNamed() throws IOException {
    assertEquals(
        "s.xsd:3:1: error: '{t}a' is defined twice, here and at s.xsd:2:1 [sch-props-correct.2]",
        failure(document("s.xsd", "t", "<xs:element name='a'/>\n<xs:element name='a'/>")));
  }

  @Test
  void ambiguityIsFound() throws IOException {
    assertEquals(
        "s.xsd:2:1: error: the content model is ambiguous: "
            + "one element could match two particles, a and the wildcard ##any [cos-nonambig]; "
            + "the schema is valid XSD 1.1, so pass --xsd 1.1",
        failure(sequence("<xs:element name='a' maxOccurs='5000000000'/><xs:any/>")));
  }

  @Test
  void hugeCountsAreStillCompared() throws IOException {
    String element = "<xs:element name='a' minOccurs='5000000001' maxOccurs='5000000000'/>";
    assertFault("s.xsd:2:39:", "minOccurs is greater than maxOccurs", sequence(element));
  }

  @Test
  void messagesShowTrueCountsAndNoInternalNames() throws IOException {
    String body =
        """
        <xs:element name='e'><xs:simpleType><xs:restriction base='xs:string'>
          <xs:minLength value='5000000001'/><xs:maxLength value='5000000000'/>
        </xs:restriction></xs:simpleType></xs:element>
        """;
    assertEquals(
        "s.xsd:2:37: error: minLength 5000000001 is greater than maxLength 5000000000 "
            + "[minLength-less-than-equal-to-maxLength]",
        failure(body));
  }

  @Test
  void facetIsBlamedRatherThanItsType() throws IOException {
    assertFault(
        "s.xsd:3:1:", "at most 127", restriction("xs:byte", "<xs:maxInclusive value='200'/>"));
    assertFault("s.xsd:3:1:", "does not apply", restriction("xs:int", "<xs:length value='1'/>"));
  }

  @Test
  void siblingPatternsAreJudgedOneByOne() throws IOException {
    String halves = "<xs:pattern value='(a'/><xs:pattern value='b)'/>";
    assertFault("s.xsd:3:1:", "bad pattern '(a'", restriction("xs:string", halves));
  }

  @Test
  void valuesAreJudgedStrictly() throws IOException {
    assertFault(
        "s.xsd:3:1:", "--05--", restriction("xs:gMonth", "<xs:enumeration value='--05--'/>"));
    String digit = restriction("xs:string", "<xs:pattern value='\\d'/>");
    assertFault("s.xsd:4:1:", "default", digit + "\n<xs:element name='e' type='T' default='x'/>");
  }

  @Test
  void badPathsAreFound() throws IOException {
    String key = "<xs:key name='k'>\n<xs:selector xpath='/a'/><xs:field xpath='.'/></xs:key>";
    assertFault("s.xsd:3:1:", "bad selector", "<xs:element name='e'>" + key + "</xs:element>");
  }

  @Test
  void boundCannotExcludeTheLastValue() throws IOException {
    String body = restriction("xs:positiveInteger", "<xs:maxExclusive value='01'/>");
    assertFault("s.xsd:3:1:", "leaves no value", body);
  }

  @Test
  void emptyContentCannotRestrictSimpleContent() throws IOException {
    String body =
        """
        <xs:complexType name='B'>
          <xs:complexContent><xs:restriction base='A'/></xs:complexContent>
        </xs:complexType>
        <xs:complexType name='A'>
          <xs:simpleContent><xs:extension base='xs:int'/></xs:simpleContent>
        </xs:complexType>
        """;
    assertFault("s.xsd:2:1:", "empty content cannot restrict", body);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<xs:complexType name='T'><xs:assert test='@a'/></xs:complexType>",
        "<xs:element name='e'><xs:alternative type='xs:int'/></xs:element>",
        "<xs:override schemaLocation='other.xsd'/>",
        "<xs:element name='e' type='xs:dateTimeStamp'/>",
        "<xs:attribute name='a' inheritable='true'/>",
        "<xs:element name='e' substitutionGroup='a b'/>",
        "<xs:group name='g'><xs:all><xs:any/></xs:all></xs:group>",
        "<xs:group name='g'><xs:all><xs:element name='a' maxOccurs='2'/></xs:all></xs:group>"
      })
  void newerFeaturesAreNamedAsSuch(String body) throws IOException {
    List<Path> entry = List.of(document("s.xsd", "", body));
    SchemaException failure =
        assertThrows(
            SchemaException.class,
            () -> SchemaReader.read(entry, List.of(), Optional.of(XsdVersion.V1_0), warning -> {}));
    String message = relative(String.valueOf(failure.getMessage()));
    assertTrue(message.matches("s.xsd:2:.*needs XSD 1.1.*pass --xsd 1.1"), message);
  }

  @Test
  void floodOfFaultsIsCutShort() throws IOException {
    String message = failure(repeat(100, "<xs:element name='e%d' type='T%d'/>"));
    assertEquals(Problems.MAX_REPORTED, message.lines().count());
  }

  @Test
  void deepInputGetsAnError() throws IOException {
    assertFault("s.xsd:2:", "nest more than", "<xs:sequence>".repeat(100_000));
  }
}
