package xscream.xsd;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import xscream.schema.Schema;
import xscream.schema.Type;

class DocumentsTest extends SchemaFiles {
  @Test
  void prefixesComeFromTheFirstDocumentThatNamesThem() throws IOException {
    String text =
        "<schema xmlns='http://www.w3.org/2001/XMLSchema' targetNamespace='urn:%s' %s>%s</schema>";
    String imports =
        "<import namespace='urn:b' schemaLocation='b'/><import namespace='urn:c' schemaLocation='c'/>";
    write("b", text.formatted("b", "xmlns:tns='urn:b'", ""));
    write("c", text.formatted("c", "xmlns:tns='urn:c'", ""));
    Path entry = write("a", text.formatted("a", "xmlns:tns='urn:a' xmlns:be='urn:b'", imports));
    assertEquals("{urn:a=tns, urn:b=be, urn:c=tns2}", read(entry).prefixes().toString());
  }

  private static final String A = "<xs:element name='a'/>";
  private static final String B = "<xs:element name='b'/>";

  private static String include(String location) {
    return "<xs:include schemaLocation='" + location + "'/>";
  }

  private static String importing(String namespace, String location) {
    return "<xs:import namespace='" + namespace + "' schemaLocation='" + location + "'/>";
  }

  @Test
  void eachFileIsReadOnceHoweverItIsSpelled() throws IOException {
    Path part = document("my dir/b.txt", "urn:t", include("../main") + B);
    Path main =
        document("main", "urn:t", include("my dir/b.txt") + include("./my%20dir\\b.txt") + A);
    Schema schema = read(main, part, main);
    assertEquals(List.of("{urn:t}a", "{urn:t}b"), elementNames(schema));
    assertEquals(List.of(main, part), schema.documents());
  }

  @Test
  void pathsMayHaveAnyLetters() throws IOException {
    assumeTrue("UTF-8".equals(System.getProperty("sun.jnu.encoding")));
    document("größe/日本.xsd", "", B);
    assertEquals(List.of("b"), elementNames(read(document("größe/é.xsd", "", include("日本.xsd")))));
  }

  @Test
  void relativeEntriesGiveRelativeLocations() throws IOException {
    Path here = Path.of("").toAbsolutePath();
    Path part = here.relativize(document("b.xsd", "", B));
    Schema schema = read(here.relativize(document("a.xsd", "", include("b.xsd"))));
    assertEquals(part.toString(), element(schema, "b").origin().location().file());
  }

  @Test
  void entriesMayShareNamespacesAndSupplyImports() throws IOException {
    Schema schema =
        read(
            document("a.xsd", "urn:t", "<xs:element name='a' substitutionGroup='b'/>"),
            document(
                "u.xsd",
                "urn:u",
                importing("urn:t", "http://example.invalid/t.xsd")
                    + "<xs:element name='c' xmlns:t='urn:t' substitutionGroup='t:b'/>"),
            document("b.xsd", "urn:t", B));
    assertEquals(List.of("{urn:t}a", "{urn:u}c", "{urn:t}b"), elementNames(schema));
    assertEquals(2, element(schema, "b").substitutes().size());
  }

  @Test
  void everyImportOfOneNamespaceCountsButCopiesDoNot() throws IOException {
    document("a.xsd", "urn:t", A);
    document("b.xsd", "urn:t", B);
    document("copy/a.xsd", "urn:t", A);
    Schema schema =
        read(
            importing("urn:t", "a.xsd")
                + importing("urn:t", "copy/a.xsd")
                + importing("urn:t", "b.xsd"));
    assertEquals(List.of("{urn:t}a", "{urn:t}b"), elementNames(schema));
  }

  @Test
  void chameleonTakesOnEachNamespace() throws IOException {
    document("part.xsd", "", "<xs:element name='a' type='T'/><xs:complexType name='T'/>");
    Schema schema =
        read(
            document("t.xsd", "urn:t", include("part.xsd")),
            document("u.xsd", "urn:u", include("part.xsd")));
    assertEquals(List.of("{urn:t}a", "{urn:u}a"), elementNames(schema));
    assertEquals("urn:u", schema.type(schema.elements().get(1).type()).origin().namespace());
    assertEquals(3, schema.documents().size());
  }

  @Test
  void redefinitionTakesTheName() throws IOException {
    Path old = document("old.xsd", "", "<xs:element name='a' type='T'/><xs:complexType name='T'/>");
    String redefinition =
        """
        <xs:redefine schemaLocation='old.xsd'><xs:complexType name='T'>
          <xs:complexContent><xs:extension base='T'/></xs:complexContent>
        </xs:complexType></xs:redefine>
        """;
    Schema schema = read(old, document("new.xsd", "", redefinition));
    Type type = type(schema, "T");
    assertEquals(type.id(), element(schema, "a").type());
    assertEquals(Optional.empty(), schema.type(type.base()).name());
    assertEquals(List.of("T"), schema.type(type.base()).origin().path());
  }

  @Test
  void xmlAttributesNeedNoCatalog() throws IOException {
    Schema schema =
        read(
            importing("http://www.w3.org/XML/1998/namespace", "http://example.invalid/xml.xsd")
                + "<xs:complexType name='T'><xs:attributeGroup ref='xml:specialAttrs'/>"
                + "</xs:complexType>");
    assertEquals(
        List.of("lang", "space", "base", "id"),
        schema.attributes().stream().map(attribute -> attribute.name().local()).toList());
    assertEquals(1, schema.documents().size());
  }

  @Test
  void missingFileIsNamedWhenItIsNeeded() throws IOException {
    assertEquals(
        """
        s.xsd:2:1: error: cannot include 'gone.xsd': there is no such file gone.xsd
        s.xsd:3:1: error: there is no type definition named 'T' [src-resolve]\
        """,
        failure(include("gone.xsd") + "\n<xs:element name='a' type='T'/>"));
  }

  @Test
  void missingFileIsOtherwiseOnlyWarnedOf() throws IOException {
    List<String> warnings = warnings(document("s.xsd", "", include("gone.xsd") + A));
    assertEquals(
        List.of("s.xsd:2:1: cannot include 'gone.xsd': there is no such file gone.xsd"), warnings);
  }

  @Test
  void includedDocumentMustShareTheNamespace() throws IOException {
    document("b.xsd", "urn:u", B);
    assertEquals(
        "s.xsd:2:1: error: cannot include b.xsd: "
            + "it has the target namespace 'urn:u', but must have no target namespace",
        failure(include("b.xsd")));
  }

  @Test
  void unreadableEntryIsAnInputError() {
    assertThrows(IOException.class, () -> read(directory.resolve("gone.xsd")));
    assertThrows(IOException.class, () -> read(directory));
  }

  @Test
  void internalSubsetWorksEvenIfTheExternalOneIsBroken() throws IOException {
    write("broken.dtd", "<!this is no DTD");
    String doctype =
        """
        <!DOCTYPE xs:schema SYSTEM 'broken.dtd' [
          <!ENTITY name 'a'> <!ENTITY more "<xs:element name='b'/>">
          <!ENTITY % outside SYSTEM 'broken.dtd'> %outside;
        ]>
        """;
    Path file = write("s.xsd", doctype + schema("", "<xs:element name='&name;'/>&more;"));
    assertEquals(List.of("a", "b"), elementNames(read(file)));
  }

  @Test
  void columnsCountCharactersInAnyEncoding() throws IOException {
    byte[] bytes = schema("", "\r\n<!--𠀀-->" + A).getBytes(StandardCharsets.UTF_16);
    Schema schema = read(Files.write(directory.resolve("s.xsd"), bytes));
    assertEquals("s.xsd:3:9", relative(element(schema, "a").origin().location().toString()));
  }
}
