package xscream.xsd;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Locations as they are published, catalogs as OASIS defines them, and the cures of errors. */
class LocationsTest extends SchemaFiles {
  private static final Pattern ENTRY = Pattern.compile("<uri name=.* uri=\"(.*)\"/>");

  private static String include(String location) {
    return "<xs:include schemaLocation='" + location + "'/>";
  }

  private List<String> readWith(Path entry, Path catalog) throws IOException {
    return elementNames(SchemaReader.read(List.of(entry), List.of(catalog)));
  }

  @ParameterizedTest
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  @ValueSource(
      strings = {
        "<group xml:base='my lib/'><uri name='urn:x:b.xsd' uri='b.xsd'/></group>",
        "<group xml:base=''><uri name='urn:x:b.xsd' uri='my%20lib/b.xsd'/></group>",
        "<system systemId='urn:q' uri='classpath:/q'/><uriSuffix uriSuffix='b.xsd' uri='my lib/b.xsd'/>",
        "<x:note xmlns:x='urn:x'/><systemSuffix systemIdSuffix='b.xsd' uri='my lib/b.xsd'/>",
        "<rewriteSystem systemIdStartString='urn:x:b.xsd' rewritePrefix='my lib/b.xsd'/>",
        "<rewriteURI uriStartString='urn:' rewritePrefix='no'/><rewriteURI uriStartString='urn:x:b' rewritePrefix='my lib/b'/>",
        "<nextCatalog catalog='c.xml'/><nextCatalog catalog='gone.xml'/><nextCatalog catalog='d.xml'/>",
        "<delegateURI uriStartString='urn:x:' catalog='d.xml'/>"
      })
  void catalogsFollowOasis(String entries) throws IOException {
    document("my lib/b.xsd", "", "<xs:element name='b'/>");
    catalog("d.xml", "<uri name='urn:x:b.xsd' uri='my lib/b.xsd'/>");
    Path entry = document("s.xsd", "", include("urn:x:b.xsd"));
    assertEquals(List.of("b"), readWith(entry, catalog("c.xml", entries)));
  }

  @Test
  void incompleteEntryIsNamed() throws IOException {
    Path catalog = catalog("c.xml", "\n<uri uri='b.xsd'/>");
    IOException failure =
        assertThrows(IOException.class, () -> readWith(document("s.xsd", "", ""), catalog));
    assertEquals(
        "c.xml:2:1: this entry lacks the attribute 'name'",
        relative(String.valueOf(failure.getMessage())));
  }

  @Test
  void queryIsPartOfTheFileName() throws IOException {
    document("Shop.svc?xsd=1", "", include("?xsd=a/b") + "<xs:element name='a'/>");
    document("Shop.svc?xsd=a%2Fb", "", "<xs:element name='b'/>");
    document("c.xsd", "", "<xs:element name='c'/>");
    assertEquals(
        List.of("a", "c", "b"),
        elementNames(read(include("Shop.svc?xsd=1") + include("c.xsd?v=2"))));
  }

  @Test
  void printedEntriesWorkTogether() throws IOException {
    List<String> urls =
        List.of(
            "example://h/svc?xsd=1",
            "example://h/svc?xsd=2&amp;v=/",
            "example://h/1/s.xsd",
            "example://h/2/s.xsd",
            "example://h/größe 1/",
            "urn:a:b",
            "C:\\schemas\\a.xsd");
    Path entry =
        document(
            "s.xsd", "", urls.stream().map(LocationsTest::include).collect(Collectors.joining()));
    List<MatchResult> entries = ENTRY.matcher(failure(entry)).results().toList();
    for (int i = 0; i < entries.size(); i++) {
      document(entries.get(i).group(1), "", "<xs:element name='e" + i + "'/>");
    }
    Path catalog =
        catalog("c.xml", entries.stream().map(MatchResult::group).collect(Collectors.joining()));
    assertEquals(urls.size(), readWith(entry, catalog).size());
  }

  @Test
  void fileInAnotherCaseIsNamed() throws IOException {
    document("Common/Types.xsd", "", "");
    String warning = warnings(document("s.xsd", "", include("common/types.XSD"))).get(0);
    assertTrue(warning.endsWith("; Common/Types.xsd differs only in case"), warning);
  }

  @Test
  void unreadImportIsBlamedWhereAnotherStoodIn() throws IOException {
    Path other = document("t.xsd", "urn:t", "");
    String body =
        "<xs:import namespace='urn:t' schemaLocation='urn:x:more'/><xs:element name='a' xmlns:t='urn:t' type='t:T'/>";
    String message = failure(document("s.xsd", "", body), other);
    assertTrue(message.startsWith("s.xsd:2:1: error: cannot import 'urn:x:more'"), message);
  }

  @Test
  void schemaForSchemasMayBeSupplied() throws IOException {
    String xsd = "http://www.w3.org/2001/XMLSchema";
    Path entry =
        document(
            "s.xsd",
            "",
            "<xs:import namespace='"
                + xsd
                + "' schemaLocation='urn:x:XMLSchema.xsd'/>"
                + "<xs:complexType name='T'><xs:attributeGroup ref='xs:occurs'/></xs:complexType>");
    String message = failure(entry);
    document(
        "XMLSchema.xsd",
        xsd,
        "<xs:attributeGroup name='occurs'/><xs:element name='e' type='xs:string'/>"
            + "<xs:simpleType name='string'><xs:restriction base='xs:anySimpleType'/></xs:simpleType>");
    Path catalog =
        catalog("c.xml", ENTRY.matcher(message).results().findFirst().orElseThrow().group());
    assertEquals(List.of("{" + xsd + "}e"), readWith(entry, catalog));
  }
}
