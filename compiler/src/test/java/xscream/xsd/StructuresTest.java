package xscream.xsd;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import xscream.schema.AttributeUse;
import xscream.schema.ComplexType;
import xscream.schema.Derivation;
import xscream.schema.IdentityConstraint;
import xscream.schema.Name;
import xscream.schema.Particle;
import xscream.schema.Schema;
import xscream.schema.Term;
import xscream.schema.Wildcard;

class StructuresTest extends SchemaFiles {
  private static Particle particle(Schema schema, String type) {
    return ((ComplexType.Children) ((ComplexType) type(schema, type)).content()).particle();
  }

  private static List<Particle> members(Particle particle) {
    return ((Term.Group) particle.term()).particles();
  }

  private static List<String> attributeNames(Schema schema, String type) {
    return ((ComplexType) type(schema, type))
        .attributes().stream().map(use -> use.attribute().name().local()).toList();
  }

  @Test
  void componentsComeInSourceOrderWithTheirOrigins() throws IOException {
    String body =
        """
        <xs:element name='z'><xs:complexType><xs:sequence>
          <xs:element
              name='y'><xs:complexType/></xs:element>
        </xs:sequence></xs:complexType></xs:element>
        <xs:element name='a'/>
        """;
    Schema schema = read(body);
    assertEquals(List.of("z", "y", "a"), elementNames(schema));
    assertEquals("s.xsd:3:3", relative(element(schema, "y").origin().location().toString()));
    assertEquals(List.of("z", "y"), schema.type(element(schema, "y").type()).origin().path());
    assertEquals(Schema.ANY_TYPE, element(schema, "a").type());
    assertEquals(schema, read(body));
  }

  @Test
  void extensionFollowsItsBaseAndGroupsAreShared() throws IOException {
    Schema schema =
        read(
            """
            <xs:group name='g'><xs:choice>
              <xs:element name='a'/><xs:element name='gone' minOccurs='0' maxOccurs='0'/>
            </xs:choice></xs:group>
            <xs:complexType name='A'><xs:group ref='g'/></xs:complexType>
            <xs:complexType name='B'><xs:complexContent><xs:extension base='A'>
              <xs:group ref='g' maxOccurs='unbounded'/>
            </xs:extension></xs:complexContent></xs:complexType>
            """);
    List<Particle> pair = members(particle(schema, "B"));
    assertEquals(particle(schema, "A"), pair.get(0));
    assertSame(pair.get(0).term(), pair.get(1).term());
    assertEquals(Particle.UNBOUNDED, pair.get(1).max());
    assertEquals(7, pair.get(1).location().line());
    assertEquals(1, members(pair.get(0)).size());
    assertEquals(List.of("g"), ((Term.Group) pair.get(0).term()).definition().orElseThrow().path());
  }

  @Test
  void hugeCountsKeepTheirTrueValues() throws IOException {
    Schema schema =
        read(
            """
            <xs:element name='global'/>
            <xs:group name='g'><xs:sequence><xs:element name='b'/></xs:sequence></xs:group>
            <xs:complexType name='A'><xs:sequence maxOccurs='100000'>
              <xs:element name='a' minOccurs='3000000000' maxOccurs='4000000000'/>
              <xs:element ref='global' maxOccurs='5000000000'/>
              <xs:group ref='g' maxOccurs='6000000000'/>
              <xs:any namespace='urn:x' maxOccurs='99999999999999999999999'/>
            </xs:sequence></xs:complexType>
            """);
    Particle sequence = particle(schema, "A");
    assertEquals(100_000, sequence.max());
    assertEquals(3_000_000_000L, members(sequence).get(0).min());
    assertEquals(
        List.of(4_000_000_000L, 5_000_000_000L, 6_000_000_000L, Particle.UNBOUNDED - 1),
        members(sequence).stream().map(Particle::max).toList());
  }

  @Test
  void attributesFollowTheBaseAndLoseTheProhibited() throws IOException {
    Schema schema =
        read(
            """
            <xs:attribute name='global' default='declared'/>
            <xs:attributeGroup name='g'>
              <xs:attribute name='y'/><xs:attribute name='never' use='prohibited'/>
            </xs:attributeGroup>
            <xs:complexType name='A'>
              <xs:attribute name='z'/><xs:attributeGroup ref='g'/><xs:attribute ref='global'/>
            </xs:complexType>
            <xs:complexType name='B'><xs:complexContent><xs:extension base='A'>
              <xs:attribute name='b'/>
            </xs:extension></xs:complexContent></xs:complexType>
            <xs:complexType name='C'><xs:complexContent><xs:restriction base='B'>
              <xs:attribute ref='global' fixed='used'/><xs:attribute name='z' use='prohibited'/>
            </xs:restriction></xs:complexContent></xs:complexType>
            """);
    assertEquals(List.of("z", "y", "global", "b"), attributeNames(schema, "B"));
    assertEquals(List.of("y", "global", "b"), attributeNames(schema, "C"));
    AttributeUse plain = ((ComplexType) type(schema, "A")).attributes().get(2);
    AttributeUse fixed = ((ComplexType) type(schema, "C")).attributes().get(1);
    assertEquals("declared", plain.constraint().orElseThrow().value().text());
    assertEquals("used", fixed.constraint().orElseThrow().value().text());
    assertEquals(List.of(fixed.attribute()), schema.attributes());
  }

  @Test
  void substitutesAreTransitiveConcreteAndUnblocked() throws IOException {
    Schema schema =
        read(
            """
            <xs:element name='head' type='xs:int' block='restriction'/>
            <xs:element name='middle' substitutionGroup='head' abstract='true'/>
            <xs:element name='leaf' substitutionGroup='middle'/>
            <xs:element name='narrow' substitutionGroup='head' type='xs:byte'/>
            """);
    assertEquals(List.of(element(schema, "leaf").id()), element(schema, "head").substitutes());
    assertEquals(Set.of(Derivation.RESTRICTION), element(schema, "head").blocked());
  }

  @Test
  void otherExcludesTheTargetNamespaceAndNone() throws IOException {
    String body =
        """
        <xs:complexType name='A'>
          <xs:sequence><xs:any namespace='##other' processContents='lax'/></xs:sequence>
          <xs:anyAttribute namespace='urn:z ##local'/>
        </xs:complexType>
        """;
    Schema schema = read(document("s.xsd", "urn:t", body));
    assertEquals(
        new Wildcard(true, List.of("", "urn:t"), Wildcard.Process.LAX),
        members(particle(schema, "A")).get(0).term());
    assertEquals(
        Optional.of(new Wildcard(false, List.of("", "urn:z"), Wildcard.Process.STRICT)),
        ((ComplexType) type(schema, "A")).attributeWildcard());
  }

  @Test
  void identityConstraintsKeepTheirOrderAndText() throws IOException {
    Schema schema =
        read(
            """
            <xs:element name='e'>
              <xs:keyref name='r' refer='k'><xs:selector xpath='a'/><xs:field xpath='.'/></xs:keyref>
              <xs:key name='k'><xs:selector xpath='. // b'/><xs:field xpath='@id'/></xs:key>
            </xs:element>
            """);
    List<IdentityConstraint> constraints = element(schema, "e").identityConstraints();
    assertEquals(Optional.of(new Name("", "k")), constraints.get(0).refer());
    assertEquals(IdentityConstraint.Kind.KEY, constraints.get(1).kind());
    assertEquals(". // b", constraints.get(1).selector().source().text());
    assertEquals(
        List.of("@id"),
        constraints.get(1).fields().stream().map(field -> field.source().text()).toList());
  }

  @Test
  void mixedContentWithoutChildrenIsNotEmpty() throws IOException {
    Schema schema = read("<xs:complexType name='M' mixed='true'/><xs:complexType name='E'/>");
    assertTrue(members(particle(schema, "M")).isEmpty());
    assertEquals(new ComplexType.Empty(), ((ComplexType) type(schema, "E")).content());
  }

  @Test
  void conditionalInclusionPicksWhatIsMeantForVersionOne() throws IOException {
    Schema schema =
        read(
            """
            <xs:element name='root' xmlns:vc='http://www.w3.org/2007/XMLSchema-versioning'>
              <xs:complexType><xs:sequence>
                <xs:element name='new' vc:minVersion='1.1'/>
                <xs:element name='old' vc:maxVersion='1.1'/>
                <xs:element name='stamp' vc:typeAvailable='xs:int xs:dateTimeStamp'/>
                <xs:element name='plain' vc:facetUnavailable='xs:assertion'/>
              </xs:sequence></xs:complexType>
            </xs:element>
            """);
    assertEquals(List.of("root", "old", "plain"), elementNames(schema));
  }
}
