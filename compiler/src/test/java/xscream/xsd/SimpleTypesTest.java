package xscream.xsd;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import xscream.schema.Builtin;
import xscream.schema.ComplexType;
import xscream.schema.Facets;
import xscream.schema.Literal;
import xscream.schema.Schema;
import xscream.schema.SimpleType;

class SimpleTypesTest extends SchemaFiles {
  private static Facets facets(Schema schema, String type) {
    return ((SimpleType) type(schema, type)).facets();
  }

  @Test
  void noDocumentsGiveTheBuiltInTypes() throws IOException {
    Schema schema = SchemaReader.read(List.of(), List.of());
    assertEquals(Schema.ANY_TYPE, type(schema, "anyType").id());
    assertEquals(Schema.ANY_SIMPLE_TYPE, type(schema, "anySimpleType").id());
    assertEquals(type(schema, "unsignedShort").id(), type(schema, "unsignedByte").base());
    assertEquals("255", facets(schema, "unsignedByte").max().orElseThrow().value().text());
    assertEquals(OptionalLong.of(1), facets(schema, "ENTITIES").minLength());
    for (int i = 0; i < schema.types().size(); i++) {
      assertEquals(i, schema.types().get(i).id().index());
    }
  }

  @Test
  void facetsAreInherited() throws IOException {
    Schema schema =
        read(
            """
            <xs:simpleType name='B'><xs:restriction base='A'>
              <xs:maxInclusive value='10'/><xs:pattern value='..'/>
            </xs:restriction></xs:simpleType>
            <xs:simpleType name='A'><xs:restriction base='xs:byte'>
              <xs:pattern value='1.'/><xs:pattern value='2.'/><xs:totalDigits value='2'/>
              <xs:enumeration value='10'>
                <xs:annotation>
                  <xs:documentation> <b>Ten</b>, even. </xs:documentation>
                </xs:annotation>
              </xs:enumeration>
            </xs:restriction></xs:simpleType>
            """);
    Facets facets = facets(schema, "B");
    assertEquals(new SimpleType.Atomic(Builtin.BYTE), ((SimpleType) type(schema, "B")).variety());
    assertEquals(List.of("1.|2.", ".."), facets.patterns().stream().map(Literal::text).toList());
    assertEquals("-128", facets.min().orElseThrow().value().text());
    assertEquals("10", facets.max().orElseThrow().value().text());
    assertEquals(OptionalInt.of(2), facets.totalDigits());
    assertEquals(OptionalInt.empty(), facets.fractionDigits());
    Facets.Enumeration enumeration = facets.enumeration().orElseThrow();
    assertEquals(type(schema, "A").id(), enumeration.owner());
    assertEquals("Ten, even.", enumeration.choices().get(0).documentation());
  }

  @Test
  void literalsKeepTheirSpellingAndNamespaces() throws IOException {
    Schema schema =
        read(
            """
            <xs:simpleType name='D'><xs:restriction base='xs:date'>
              <xs:minExclusive value='2002-10-10+13:00'/>
            </xs:restriction></xs:simpleType>
            <xs:element name='q' type='xs:QName' xmlns:p='urn:p' fixed=' p:x'/>
            """);
    Facets.Bound min = facets(schema, "D").min().orElseThrow();
    assertEquals("2002-10-10+13:00", min.value().text());
    assertFalse(min.inclusive());
    Literal fixed = element(schema, "q").constraint().orElseThrow().value();
    assertEquals(" p:x", fixed.text());
    assertEquals("urn:p", fixed.namespaces().get("p"));
  }

  @Test
  void lengthsCountCharactersAndHaveNoLimit() throws IOException {
    Schema schema =
        read(
            """
            <xs:simpleType name='One'><xs:restriction base='xs:string'>
              <xs:length value='1'/>
            </xs:restriction></xs:simpleType>
            <xs:element name='e' type='One' default='𠀀'/>
            <xs:simpleType name='Huge'><xs:restriction base='xs:string'>
              <xs:minLength value='3000000000'/><xs:maxLength value='99999999999999999999'/>
            </xs:restriction></xs:simpleType>
            """);
    assertEquals(OptionalLong.of(1), facets(schema, "One").minLength());
    assertEquals(OptionalLong.of(1), facets(schema, "One").maxLength());
    assertEquals(OptionalLong.of(3_000_000_000L), facets(schema, "Huge").minLength());
    assertEquals(OptionalLong.of(Long.MAX_VALUE), facets(schema, "Huge").maxLength());
  }

  @Test
  void unionsAreFlatAndInnerTypesHavePaths() throws IOException {
    Schema schema =
        read(
            """
            <xs:simpleType name='Inner'><xs:union memberTypes='xs:int xs:date'/></xs:simpleType>
            <xs:simpleType name='U'><xs:union memberTypes='Inner'>
              <xs:simpleType><xs:list><xs:simpleType>
                <xs:restriction base='xs:token'/>
              </xs:simpleType></xs:list></xs:simpleType>
            </xs:union></xs:simpleType>
            """);
    var union = (SimpleType.Union) ((SimpleType) type(schema, "U")).variety();
    assertEquals(
        List.of(List.of("int"), List.of("date"), List.of("U", "member1")),
        union.members().stream().map(id -> schema.type(id).origin().path()).toList());
    var list = (SimpleType.ListOf) schema.simpleType(union.members().get(2)).variety();
    assertEquals(List.of("U", "member1", "item"), schema.type(list.item()).origin().path());
    assertEquals(Facets.WhiteSpace.PRESERVE, facets(schema, "U").whiteSpace());
  }

  @Test
  void restrictedSimpleContentGetsItsOwnType() throws IOException {
    Schema schema =
        read(
            """
            <xs:complexType name='A'>
              <xs:simpleContent><xs:extension base='xs:token'/></xs:simpleContent>
            </xs:complexType>
            <xs:complexType name='B'><xs:simpleContent>
              <xs:restriction base='A'><xs:maxLength value='3'/></xs:restriction>
            </xs:simpleContent></xs:complexType>
            """);
    var content = (ComplexType.Simple) ((ComplexType) type(schema, "B")).content();
    SimpleType value = schema.simpleType(content.type());
    assertEquals(type(schema, "token").id(), value.base());
    assertEquals(OptionalLong.of(3), value.facets().maxLength());
    assertEquals(List.of("B"), value.origin().path());
  }
}
