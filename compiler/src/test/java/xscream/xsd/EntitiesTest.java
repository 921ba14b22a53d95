package xscream.xsd;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import xscream.schema.Schema;

/** A schema document as XML: its DTD, its encoding, and its size. */
class EntitiesTest extends SchemaFiles {
  private static final String USES_ENTITY = "<xs:element name='a&end;'/>";

  private Path withDtd(String externalId, String body) throws IOException {
    return write("s.xsd", "<!DOCTYPE xs:schema " + externalId + ">" + schema("", body));
  }

  @Test
  void localDtdGivesEntitiesAndDefaults() throws IOException {
    Path outer = write("my dtd/a.dtd", "<!ENTITY % more SYSTEM 'b.dtd'>%more;");
    Path inner =
        write(
            "my dtd/b.dtd",
            "<!ENTITY end 'z'><!ENTITY part SYSTEM 'c.xml'><!ATTLIST xs:element nillable CDATA 'true'>");
    Path part = write("my dtd/c.xml", "<xs:element name='b'/>");
    Path entry = withDtd("SYSTEM 'my dtd/a.dtd'", USES_ENTITY + "&part;");
    Schema schema = read(entry);
    assertEquals(List.of("az", "b"), elementNames(schema));
    assertTrue(element(schema, "b").nillable());
    assertEquals(List.of(entry, outer, inner, part), schema.documents());
    assertEquals(List.of(), warnings(entry));
  }

  @Test
  void catalogFindsDtdByItsPublicName() throws IOException {
    write("a.dtd", "<!ENTITY end 'z'>");
    Path catalog = catalog("c.xml", "<public publicId='-//A//DTD A//EN' uri='a.dtd'/>");
    Path entry = withDtd("PUBLIC '-//A//DTD A//EN' 'urn:example:a'", USES_ENTITY);
    assertEquals(List.of("az"), elementNames(SchemaReader.read(List.of(entry), List.of(catalog))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"gone.dtd", "urn:example:a", "empty.dtd", "broken.dtd", "XMLSchema.dtd"})
  void undeclaredEntityIsAnError(String dtd) throws IOException {
    write("empty.dtd", "");
    write("broken.dtd", "<!no DTD");
    for (String body : List.of(USES_ENTITY, "&end;")) {
      String message = failure(withDtd("SYSTEM '" + dtd + "'", body));
      assertTrue(
          message.matches("s.xsd:2:\\d+: error: the entity 'end' is not declared.*"), message);
    }
  }

  @Test
  void unreadDtdIsNamedUnlessItIsTheStandardOne() throws IOException {
    assertEquals(
        List.of("s.xsd:1:39: cannot read the DTD 'gone.dtd': there is no such file gone.dtd"),
        warnings(withDtd("SYSTEM 'gone.dtd'", "")));
    assertEquals(List.of(), warnings(withDtd("SYSTEM 'XMLSchema.dtd'", "")));
  }

  @Test
  void missingEntityIsAnError() throws IOException {
    String message = failure(withDtd("[<!ENTITY part SYSTEM 'gone.xml'>]", "&part;"));
    assertTrue(message.contains("cannot read the entity 'gone.xml'"), message);
  }

  @Test
  void proseTakesInNoFile() throws IOException {
    write("private.txt", "private");
    String body =
        "<xs:element name='a'><xs:annotation><xs:documentation>[&file;]</xs:documentation></xs:annotation></xs:element>";
    Path entry = withDtd("[<!ENTITY file SYSTEM 'private.txt'>]", body);
    assertEquals("[]", element(read(entry), "a").origin().documentation());
    assertTrue(warnings(entry).get(0).endsWith("'private.txt' is left out of this annotation"));
  }

  private void assertCause(String cause, byte[] bytes) throws IOException {
    String message = failure(Files.write(directory.resolve("s.xsd"), bytes));
    assertTrue(message.contains(cause), message);
  }

  private static String labelled(String encoding) {
    return "<?xml version='1.0' encoding='" + encoding + "'?>" + schema("", "<!--é-->");
  }

  @Test
  void wrongEncodingsAreNamed() throws IOException {
    assertCause("'utf-16', but is not saved in it", labelled("utf-16").getBytes(ISO_8859_1));
    assertCause("'UTF-8', but is saved as UTF-16", labelled("UTF-8").getBytes(UTF_16));
    assertCause(
        "not in the encoding that the file declares", labelled("UTF-8").getBytes(ISO_8859_1));
    assertCause(
        "byte order mark of UTF-8", ("\357\273\277" + labelled("latin1")).getBytes(ISO_8859_1));
    assertCause("ANSI", labelled("ANSI").getBytes(ISO_8859_1));
  }

  @Test
  void otherKindsOfFileAreNamed() throws IOException {
    assertCause("is a DTD", "<!-- books -->\n<!ELEMENT book ANY>".getBytes(ISO_8859_1));
    assertCause("is an HTML page", "<!DOCTYPE html><html><br></html>".getBytes(ISO_8859_1));
    assertCause("compressed with gzip", "\037\213\010\0\0\0".getBytes(ISO_8859_1));
  }

  @Test
  void limitsAreNotThoseOfNewerJdks() throws IOException {
    String prefixes =
        IntStream.range(0, 300)
            .mapToObj(i -> " xmlns:p" + i + "='urn:p'")
            .collect(Collectors.joining());
    String prose =
        "<p>".repeat(150) + "&lt;".repeat(110_000) + "&e;".repeat(3000) + "</p>".repeat(150);
    String body =
        "<xs:element name='a'%s><xs:annotation><xs:appinfo>%s</xs:appinfo></xs:annotation></xs:element>";
    Path entry = withDtd("[<!ENTITY e 'text'>]", body.formatted(prefixes, prose));
    assertEquals(List.of("a"), elementNames(read(entry)));
  }
}
