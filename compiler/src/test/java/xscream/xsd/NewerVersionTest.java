package xscream.xsd;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import xscream.schema.ComplexType;
import xscream.schema.Schema;
import xscream.schema.XsdVersion;

/** What XSD 1.1 adds to the reader. */
class NewerVersionTest extends SchemaFiles {
  private Schema readAsNewer(String body) throws IOException {
    return SchemaReader.read(
        List.of(document("s.xsd", "", body)), List.of(), Optional.of(XsdVersion.V1_1), each -> {});
  }

  @Test
  void onlyItsSyntaxChoosesIt() throws IOException {
    assertEquals(XsdVersion.V1_0, read("<xs:element name='e' type='xs:dateTime'/>").version());
    assertEquals(XsdVersion.V1_1, read("<xs:element name='e' type='xs:dateTimeStamp'/>").version());
  }

  @Test
  void anErrorThatItCuresNamesTheFlag() throws IOException {
    String body =
        """
        <xs:complexType name='T'><xs:sequence>
          <xs:element name='a' minOccurs='0'/><xs:any/>
        </xs:sequence></xs:complexType>""";
    assertTrue(failure(body).endsWith("pass --xsd 1.1"), failure(body));
    assertEquals(XsdVersion.V1_1, readAsNewer(body).version());
    String asking =
        "<xs:schema xmlns:vc='%s' vc:minVersion='1.1'".formatted(ConditionalInclusion.NAMESPACE);
    Path file = write("asking.xsd", schema("", body).replace("<xs:schema", asking));
    assertEquals(XsdVersion.V1_1, read(file).version());
  }

  @Test
  void soDoesOneAboutWhatAnAllGroupHolds() throws IOException {
    String message = failure("<xs:group name='G'><xs:all><xs:any/></xs:all></xs:group>");
    assertTrue(message.endsWith("pass --xsd 1.1"), message);
  }

  @Test
  void anOverriddenDocumentMayBeAnEntryToo() throws IOException {
    Path old = document("old.xsd", "", "<xs:element name='e'/><xs:element name='kept'/>");
    Path patch =
        document(
            "patch.xsd",
            "",
            "<xs:override schemaLocation='old.xsd'><xs:element name='e' nillable='1'/></xs:override>");
    for (Schema schema : List.of(read(patch), read(old, patch), read(patch, old))) {
      assertEquals(List.of("e", "kept"), elementNames(schema));
      assertTrue(element(schema, "e").nillable());
    }
  }

  @Test
  void anImportNeedsNoLocation() throws IOException {
    Schema schema =
        readAsNewer(
            """
            <xs:import namespace='http://www.w3.org/XML/1998/namespace'/><xs:import namespace='urn:unused'/>
            <xs:complexType name='T'><xs:attribute ref='xml:lang'/></xs:complexType>""");
    assertEquals(1, ((ComplexType) type(schema, "T")).attributes().size());
  }

  @Test
  void attributeGroupsMayFormCircles() throws IOException {
    Schema schema =
        readAsNewer(
            """
            <xs:attributeGroup name='A' id='a'><xs:attribute name='a'/><xs:attributeGroup ref='B'/></xs:attributeGroup>
            <xs:attributeGroup name='B'><xs:attribute name='b'/><xs:attributeGroup ref='A'/></xs:attributeGroup>
            <xs:complexType name='T'><xs:attributeGroup ref='B'/></xs:complexType>""");
    assertEquals(2, ((ComplexType) type(schema, "T")).attributes().size());
  }

  @Test
  void eachHeadTakesTheMembersThatItDoesNotBlock() throws IOException {
    Schema schema =
        read(
            """
            <xs:element name='top'/>
            <xs:element name='text' type='xs:string' abstract='true' substitutionGroup='top'/>
            <xs:element name='exact' type='xs:string' block='restriction'/>
            <xs:element name='token' type='xs:token' substitutionGroup='exact text'/>""");
    var token = List.of(element(schema, "token").id());
    assertEquals(token, element(schema, "top").substitutes());
    assertEquals(token, element(schema, "text").substitutes());
    assertEquals(List.of(), element(schema, "exact").substitutes());
  }
}
