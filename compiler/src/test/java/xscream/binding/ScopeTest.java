package xscream.binding;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import xscream.Samples;
import xscream.schema.Schema;
import xscream.schema.UsageException;
import xscream.xsd.SchemaReader;

class ScopeTest extends Samples {
  private static final String PARTS =
      complexType("Part", "")
          + derivedType("Gear", "extension", "t:Part", "")
          + complexType("Unused", "")
          + child("part", "t:Part")
          + "<element name='spare' substitutionGroup='t:part'/>"
          + child("other", "t:Unused");

  private Scope rootedAt(String particle) throws IOException {
    String root = complexType("Root", sequence(particle)) + child("root", "t:Root");
    return new Scope(read(PARTS + root), List.of("root"));
  }

  private static List<String> elements(Scope scope) {
    return scope.elements().stream().map(element -> element.name().local()).sorted().toList();
  }

  private static List<String> types(Scope scope) {
    return scope.complexTypes().stream()
        .map(type -> type.name().orElseThrow().local())
        .sorted()
        .toList();
  }

  @Test
  void rootKeepsSubstitutesAndDerivedTypes() throws IOException {
    Scope scope = rootedAt("<element ref='t:part'/>");
    assertEquals(List.of("part", "root", "spare"), elements(scope));
    assertEquals(List.of("Gear", "Part", "Root"), types(scope));
    assertEquals(1, scope.roots().size());
  }

  @Test
  void wildcardKeepsEverythingUnlessItSkips() throws IOException {
    assertEquals(
        List.of("other", "part", "root", "spare"),
        elements(rootedAt("<any processContents='lax'/>")));
    assertEquals(List.of("root"), elements(rootedAt("<any processContents='skip'/>")));
  }

  @Test
  void rootMustNameExactlyOneElement() throws IOException {
    var files =
        List.of(document("1.xsd", "urn:1", child("a")), document("2.xsd", "urn:2", child("a")));
    Schema schema = SchemaReader.read(files, List.of());
    assertEquals(List.of("a"), elements(new Scope(schema, List.of("{urn:2}a"))));
    assertEquals(
        "--root p:a is ambiguous; write one of {urn:1}a, {urn:2}a", refusal(schema, "p:a"));
    assertEquals(
        "--root b names no global element; the schema has {urn:1}a, {urn:2}a",
        refusal(schema, "b"));
  }

  private static String refusal(Schema schema, String root) {
    return String.valueOf(
        assertThrows(UsageException.class, () -> new Scope(schema, List.of(root))).getMessage());
  }
}
