package xscream.xsd;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CatalogsTest extends SchemaFiles {
  private static final String URL = "http://example.invalid/t.xsd";

  private Path importer(String url) throws IOException {
    document("t.xsd", "urn:t", "<xs:element name='a'/>");
    return document("s.xsd", "", "<xs:import namespace='urn:t' schemaLocation='" + url + "'/>");
  }

  private List<String> readWith(Path catalog) throws IOException {
    return elementNames(SchemaReader.read(List.of(importer(URL)), List.of(catalog)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<uri name='" + URL + "' uri='t.xsd'/>",
        "<system systemId='" + URL + "' uri='t.xsd'/>",
        "<uri name='urn:t' uri='t.xsd'/>",
        "<rewriteURI uriStartString='http://example.invalid/' rewritePrefix='./'/>",
        "<nextCatalog catalog='more/next.xml'/>"
      })
  void entriesResolveImports(String entry) throws IOException {
    catalog("more/next.xml", "<uri name='" + URL + "' uri='../t.xsd'/>");
    assertEquals(List.of("{urn:t}a"), readWith(catalog("catalog.xml", entry)));
  }

  @Test
  void unresolvedUrlShowsCatalogThatWorks() throws IOException {
    String message = failure(importer(URL));
    assertTrue(message.startsWith("s.xsd:2:1: error: cannot import '" + URL + "'"), message);
    Path suggested = write("catalog.xml", message.substring(message.indexOf("<catalog")));
    assertEquals(List.of("{urn:t}a"), readWith(suggested));
  }

  @Test
  void unreadableCatalogIsAnInputError() {
    assertThrows(IOException.class, () -> readWith(directory.resolve("gone.xml")));
    assertThrows(IOException.class, () -> readWith(write("broken.xml", "<catalog")));
    assertThrows(IOException.class, () -> readWith(write("other.xml", "<other/>")));
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void nothingConnects() throws IOException {
    try (ServerSocketChannel server = ServerSocketChannel.open()) {
      server.bind(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0));
      server.configureBlocking(false);
      String site = "http://127.0.0.1:" + server.socket().getLocalPort() + "/";
      String doctype = "<!DOCTYPE any SYSTEM '" + site + "any.dtd'>";

      assertTrue(failure(importer(site + "t.xsd")).contains("the network is never used"));
      assertEquals(List.of(), elementNames(read(write("d.xsd", doctype + schema("", "")))));
      for (String entry :
          List.of(
              "<nextCatalog catalog='" + site + "c.xml'/>",
              "<group xml:base='" + site + "'><nextCatalog catalog='c.xml'/></group>",
              "<delegateURI uriStartString='http:' catalog='" + site + "c.xml'/>")) {
        assertThrows(IOException.class, () -> readWith(catalog("catalog.xml", entry)));
      }
      Path plain = catalog("plain.xml", "<uri name='" + URL + "' uri='t.xsd'/>");
      assertEquals(
          List.of("{urn:t}a"), readWith(write("d.xml", doctype + Files.readString(plain))));
      assertNull(server.accept());
    }
  }
}
