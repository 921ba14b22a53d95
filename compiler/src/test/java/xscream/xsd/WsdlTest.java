package xscream.xsd;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import xscream.schema.Schema;

class WsdlTest extends SchemaFiles {
  /** Two schemas: the first needs the second, and both lean on the prefixes of the WSDL. */
  private static final String TYPES =
      """
      <types><xs:schema targetNamespace='urn:a'><xs:import namespace='urn:b'/>
      <xs:element name='ask' type='b:Text'/></xs:schema>
      <xs:schema targetNamespace='urn:b'><xs:complexType name='Text'/></xs:schema></types>""";

  private Path wsdl(String name, String root, String namespace, String body) throws IOException {
    return write(
        name,
        "<%1$s xmlns='%2$s' xmlns:b='urn:b' xmlns:xs='http://www.w3.org/2001/XMLSchema'>\n%3$s</%1$s>"
            .formatted(root, namespace, body));
  }

  private Path wsdl(String name, String body) throws IOException {
    return wsdl(name, "definitions", "http://schemas.xmlsoap.org/wsdl/", body);
  }

  @Test
  void embeddedSchemasFindEachOther() throws IOException {
    Schema schema = read(wsdl("s.wsdl", TYPES + "<message name='m'/>"));
    assertEquals(List.of("{urn:a}ask"), elementNames(schema));
    assertEquals(type(schema, "Text").id(), element(schema, "ask").type());
  }

  @Test
  void importsAreFollowedOnceEvenInCycles() throws IOException {
    Path inner = wsdl("in/t.wsdl", "<import namespace='urn:s' location='../s.wsdl'/>" + TYPES);
    Path plain = document("c.xsd", "urn:c", "<xs:element name='c'/>");
    Path outer = wsdl("s.wsdl", "<import location='in/t.wsdl'/><import location='c.xsd'/>");
    Schema schema = read(outer, inner);
    assertEquals(List.of("{urn:a}ask", "{urn:c}c"), elementNames(schema));
    assertEquals(List.of(outer, inner, plain), schema.documents());
  }

  @Test
  void secondVersionImportsWithinItsTypes() throws IOException {
    document("c.xsd", "urn:c", "<xs:element name='c'/>");
    String body = "<types><xs:import namespace='urn:c' schemaLocation='c.xsd'/></types>";
    Path file = wsdl("s.wsdl", "description", "http://www.w3.org/ns/wsdl", body);
    assertEquals(List.of("{urn:c}c"), elementNames(read(file)));
  }

  @Test
  void schemasMayImportOrIncludeIt() throws IOException {
    wsdl("s.wsdl", TYPES);
    Path importer = document("i.xsd", "", "<xs:import namespace='urn:b' schemaLocation='s.wsdl'/>");
    Path includer = document("j.xsd", "urn:a", "<xs:include schemaLocation='s.wsdl'/>");
    assertEquals(List.of("{urn:a}ask"), elementNames(read(importer)));
    assertEquals(List.of("{urn:a}ask"), elementNames(read(includer)));
  }

  @Test
  void faultsHaveTheirPlaceInIt() throws IOException {
    assertEquals(
        "s.wsdl:3:1: error: there is no type definition named 'b:Txet';"
            + " did you mean 'b:Text'? [src-resolve]",
        failure(wsdl("s.wsdl", TYPES.replace("b:Text", "b:Txet"))));
    assertEquals(
        "s.wsdl:1:1: error: this WSDL has no xs:schema in its types, and imports none",
        failure(wsdl("s.wsdl", "<types/>")));
    assertEquals(
        "s.wsdl:2:1: error: cannot import 't.wsdl': there is no such file t.wsdl",
        failure(wsdl("s.wsdl", "<import location='t.wsdl'/>")));
  }
}
