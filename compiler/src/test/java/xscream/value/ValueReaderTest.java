package xscream.value;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import xscream.schema.Facets;
import xscream.schema.Literal;
import xscream.schema.Location;
import xscream.schema.Name;
import xscream.schema.Schema;
import xscream.schema.SchemaException;
import xscream.schema.SimpleType;
import xscream.xsd.SchemaReader;

class ValueReaderTest {
  private static final String SHARED =
      """
      <notation name="png" public="image/png"/>
      <simpleType name="Ints"><list itemType="int"/></simpleType>
      <simpleType name="Mix"><union memberTypes="byte boolean float token"/></simpleType>
      """;

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          string       | length=2                  | 😀😀                | 😀
          token        | maxLength=3               | " a  b "            | abcd
          string       | pattern=a pattern=b       | b                   | " b"
          base64Binary | length=2                  | QUI=                | QQ==
          hexBinary    | enumeration=0a            | 0A                  | 0B
          QName        | length=1                  | long                | u:long
          NOTATION     | enumeration=t:png         | t:png               | png
          byte         | minExclusive=126          | +127                | 128
          decimal      | totalDigits=3             | 0012.300            | 1000
          decimal      | totalDigits=2             | 0.01                | 0.001
          decimal      | fractionDigits=0          | 0.00                | 0.5
          decimal      | enumeration=10            | 10.0                | 1
          double       | enumeration=0             | -0                  | NaN
          double       | maxInclusive=INF          | INF                 | NaN
          duration     | enumeration=P1Y           | P12M                | P365D
          duration     | maxInclusive=P1M          | P27D                | P30D
          time         | enumeration=12:00:00Z     | 13:00:00.0+01:00    | 12:00:00
          date         | minInclusive=2000-01-02Z  | 2000-01-03          | 2000-01-02
          NMTOKENS     | maxLength=2               | " a  b "            | ""
          t:Ints       | enumeration=1&#32;2       | " 01  +2"           | 2 1
          t:Ints       | pattern=\\d&#32;\\d       | " 1  2 "            | 1 22
          t:Mix        | enumeration=1             | +1                  | 1.0
          t:Mix        | pattern=\\d               | " 1 "               | 01
          """)
  void appliesFacets(String base, String facets, String valid, String invalid) throws IOException {
    Schema schema = schema(restriction(base, facets));
    assertTrue(read(schema, "T", valid).isPresent());
    assertEquals(Optional.empty(), read(schema, "T", invalid));
  }

  @ParameterizedTest
  @CsvSource({"1, 1, byte", "true, 2, boolean", "128, 3, float", "1 2, 4, token"})
  void takesTheFirstMemberThatAccepts(String text, int member, String type) throws IOException {
    Schema schema = schema("");
    Constant constant = read(schema, "Mix", " " + text + "\n").orElseThrow();
    assertEquals(text, constant.text());
    assertEquals(member, constant.member());
    assertEquals(Optional.of(new Name(Name.XSD, type)), schema.type(constant.type()).name());
  }

  @Test
  void readsEnumerationsAsTheBaseType() throws IOException {
    Schema schema = schema(restriction("t:Mix", "enumeration=x enumeration=7 enumeration=07"));
    List<Constant> choices = new ValueReader(schema).enumeration(type(schema, "T"));
    var seven = new Value.Decimal(BigDecimal.valueOf(7));
    assertEquals(
        List.of(new Value.Text("x"), seven, seven), choices.stream().map(Constant::value).toList());
  }

  @Test
  void readsBoundsWithoutFacets() throws IOException {
    Schema schema = schema(restriction("byte", "maxExclusive=5"));
    SimpleType type = type(schema, "T");
    var reader = new ValueReader(schema);
    assertEquals(
        new Value.Decimal(BigDecimal.valueOf(5)),
        reader.bound(type, type.facets().max().orElseThrow()).value());
    assertEquals(
        "a.xsd:3:7: error: the bound \"five\" is not a valid value of decimal",
        messageOf(() -> reader.bound(type, new Facets.Bound(literal("five"), true))));
  }

  @Test
  void compilesEachPatternOnce() throws IOException {
    var reader = new ValueReader(schema(""));
    assertSame(reader.automaton(literal("a+")), reader.automaton(literal("a+")));
    assertEquals(
        "a.xsd:3:7: error: the pattern \"(a\" cannot be used: missing ')' (at character 3)",
        messageOf(() -> reader.automaton(literal("(a"))));
  }

  @Test
  void namesTheLimitThatIsPassed() throws IOException {
    Schema schema = schema(restriction("gYear", "pattern=.*"));
    assertEquals(
        "a.xsd:3:7: error: the value \"3000000000\" is past a limit:"
            + " a year must lie between -2147483648 and 2147483647",
        messageOf(() -> read(schema, "T", "3000000000")));
  }

  @Test
  void passesOverMembersThatCannotHoldTheValue() throws IOException {
    Schema schema =
        schema(
            """
            <simpleType name='Years'><list itemType='gYear'/></simpleType>
            <simpleType name='T'><union memberTypes='gYear t:Years unsignedInt'/></simpleType>
            <simpleType name='U'><union memberTypes='duration token'/></simpleType>
            """);
    assertEquals(3, read(schema, "T", "4294208387").orElseThrow().member());
    assertEquals(2, read(schema, "U", "P" + "9".repeat(20) + "Y").orElseThrow().member());
    assertEquals(Optional.empty(), read(schema, "T", "x"));
    assertEquals(
        "a.xsd:3:7: error: the value \"5000000000\" is past a limit:"
            + " a year must lie between -2147483648 and 2147483647",
        messageOf(() -> read(schema, "T", "5000000000")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          element   | default | double  | .{1,6}    | 124.36 | 1.2436E2
          attribute | fixed   | boolean | [01]      | 1      | true
          element   | fixed   | t:Ints  | 0.*       | 01 +2  | 1 2
          attribute | default | t:Mix   | [0-9.]+   | 1.5    | 1.5E0
          """)
  void refusesPresetsWhoseCanonicalSpellingIsInvalid(
      String component, String preset, String base, String pattern, String text, String canonical)
      throws IOException {
    String declaration = "<%s name='a' type='t:T' %s='%s'/>".formatted(component, preset, text);
    String message = messageOf(() -> schema(restriction(base, "pattern=" + pattern) + declaration));
    assertTrue(
        message.contains("\"%s\" has the canonical spelling \"%s\"".formatted(text, canonical)),
        message);
    String widened = "pattern=%s pattern=%s".formatted(pattern, canonical.replace(" ", "&#32;"));
    assertTrue(read(schema(restriction(base, widened) + declaration), "T", canonical).isPresent());
  }

  /** Xerces takes the first edition's --MM--, so only our own check can find these. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          default     | <element name='e' type='gMonth' default='--01--'/>
          fixed value | <attribute name='a' type='gMonth' fixed='--01--'/>
          default     | <complexType name='C'><attribute name='a' type='gMonth' \
          default='--01--'/></complexType>
          fixed value | <element name='e' fixed='--01--'><complexType><simpleContent>\
          <extension base='gMonth'/></simpleContent></complexType></element>
          bound       | <simpleType name='T'><restriction base='gMonth'>\
          <minInclusive value='--01--'/></restriction></simpleType>
          enumerated value | <simpleType name='T'><restriction base='gMonth'>\
          <enumeration value='--01--'/></restriction></simpleType>
          """)
  void checksEveryLiteral(String role, String components) {
    String message = messageOf(() -> new ValueReader(schema(components)).checkAll());
    assertTrue(message.endsWith(role + " \"--01--\" is not a valid value of gMonth"), message);
  }

  private Schema schema(String components) throws IOException {
    String text =
        "<schema xmlns='%s' xmlns:t='urn:t' targetNamespace='urn:t'>%s%s</schema>"
            .formatted(Name.XSD, SHARED, components);
    return SchemaReader.read(
        List.of(Files.writeString(directory.resolve("t.xsd"), text)), List.of());
  }

  /** The type T, with facets spelled as {@code name=value name=value}. */
  private static String restriction(String base, String facets) {
    return "<simpleType name='T'><restriction base='%s'>%s</restriction></simpleType>"
        .formatted(base, facets.replaceAll("(\\w+)=(\\S+)", "<$1 value='$2'/>"));
  }

  private static SimpleType type(Schema schema, String local) {
    Optional<Name> name = Optional.of(new Name("urn:t", local));
    return (SimpleType)
        schema.types().stream().filter(t -> t.name().equals(name)).findFirst().orElseThrow();
  }

  private static Optional<Constant> read(Schema schema, String type, String text) {
    return new ValueReader(schema).read(type(schema, type).id(), literal(text));
  }

  private static Literal literal(String text) {
    return new Literal(text, Map.of("t", "urn:t"), new Location("a.xsd", 3, 7));
  }

  private static String messageOf(Executable action) {
    return String.valueOf(assertThrows(SchemaException.class, action).getMessage());
  }
}
