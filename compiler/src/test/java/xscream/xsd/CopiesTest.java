package xscream.xsd;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CopiesTest extends SchemaFiles {
  private static final String TYPE =
      "<xs:complexType name='T'><xs:sequence><xs:element name='c' type='T' minOccurs='0'/></xs:sequence></xs:complexType>";
  private static final String USER = "<xs:element name='a' type='T'/>";

  private Path importingBoth(String body) throws IOException {
    String imports =
        "<xs:import namespace='urn:t' schemaLocation='old/t.xsd'/><xs:import namespace='urn:t' schemaLocation='new/t.xsd'/>";
    return document("s.xsd", "", imports + body);
  }

  @Test
  void whatTheCopyAddsIsKept() throws IOException {
    document("old/t.xsd", "urn:t", TYPE);
    document("new/t.xsd", "urn:t", TYPE + USER);
    assertEquals(List.of("c", "{urn:t}a"), elementNames(read(importingBoth(""))));
    assertEquals(List.of(), warnings(importingBoth("")));
  }

  @Test
  void copiesMayDifferInSpelling() throws IOException {
    String respelled =
        """
        <schema xmlns='http://www.w3.org/2001/XMLSchema' xmlns:t='urn:t' targetNamespace='urn:t'
            elementFormDefault='qualified'>
          <complexType name='T' id='t'><annotation/><sequence maxOccurs='1'>
            <element minOccurs='0' type='t:T' name='c' form='unqualified'/>
          </sequence></complexType>
        </schema>""";
    assertEquals(
        List.of("c"),
        elementNames(read(document("a.xsd", "urn:t", TYPE), write("b.xsd", respelled))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"elementFormDefault='qualified'", "blockDefault='#all'"})
  void defaultsOfTheDocumentAreMeaning(String attribute) throws IOException {
    Path other =
        write("b.xsd", schema("urn:t", TYPE).replace(" xmlns=", " " + attribute + " xmlns="));
    String message = failure(document("a.xsd", "urn:t", TYPE), other);
    assertTrue(
        message.matches("(.).xsd:2:1: .* defined twice, here and at (?!\\1)..xsd:2:1 .*"), message);
  }

  @Test
  void anotherVersionIsIgnoredAloud() throws IOException {
    document("old/t.xsd", "urn:t", TYPE);
    document("new/t.xsd", "urn:t", TYPE.replace("'c'", "'d'") + USER);
    String report = "all of new/t.xsd is ignored: 'T' was defined otherwise at old/t.xsd:2:1";
    assertEquals(List.of("new/t.xsd:2:1: " + report), warnings(importingBoth("")));
    String needsIt = "<xs:element name='b' xmlns:t='urn:t' substitutionGroup='t:a'/>";
    assertTrue(failure(importingBoth(needsIt)).contains(report));
  }

  @Test
  void redefinitionsAreCopiedToo() throws IOException {
    String redefinition =
        "<xs:redefine schemaLocation='base.xsd'><xs:complexType name='T'><xs:complexContent><xs:extension base='T'/></xs:complexContent></xs:complexType></xs:redefine>";
    for (String folder : List.of("old/", "new/")) {
      document(folder + "base.xsd", "urn:t", TYPE + USER);
      document(folder + "t.xsd", "urn:t", redefinition);
    }
    assertEquals(List.of(), warnings(importingBoth("")));
  }

  @Test
  void includedCopiesAreOneIfTheyShareTheirName() throws IOException {
    for (String name : List.of("old/t.xsd", "new/t.xsd", "new/u.xsd")) {
      document(name, "", TYPE);
    }
    String includes =
        "<xs:include schemaLocation='old/t.xsd'/><xs:include schemaLocation='new/%s.xsd'/>";
    assertEquals(List.of("c"), elementNames(read(includes.formatted("t"))));
    assertTrue(failure(includes.formatted("u")).contains("is defined twice"));
  }
}
