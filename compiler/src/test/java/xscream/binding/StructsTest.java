package xscream.binding;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import xscream.Samples;

class StructsTest extends Samples {
  private static final String LEAF = complexType("Leaf", sequence(child("n")));

  private static Layout layout(Binding binding, String type) {
    return binding.structs().layout(complex(binding, type));
  }

  /** Such as "has_a a, *b, c[], content[].d, any:e". */
  private static String fields(Binding binding, String type) {
    return layout(binding, type).struct().fields().stream()
        .map(StructsTest::spell)
        .collect(Collectors.joining(", "));
  }

  private static String spell(Field field) {
    String form =
        switch (field.form()) {
          case INLINE -> "";
          case POINTER -> "*";
          case ANY -> "any:";
        };
    String flags =
        field.has().map(flag -> flag + " ").orElse("")
            + field.nil().map(flag -> flag + " ").orElse("");
    String place = field.array().map(array -> spell(array, field)).orElse(field.member());
    return flags + form + place;
  }

  private static String spell(Field.Array array, Field field) {
    return array.member() + "[]" + (array.itemType().isPresent() ? "." + field.member() : "");
  }

  private String fieldsFor(String content) throws IOException {
    return fields(bind(LEAF + complexType("T", content)), "T");
  }

  @Test
  void onlyValuesWhoseZeroIsValidNeedFlags() throws IOException {
    String children = sequence(child("a"), child("b?"), child("c?", "string"), child("d*"));
    assertEquals("a, has_b b, c, d[]", fieldsFor(children));
  }

  @Test
  void attributeWithDefaultIsAlwaysThere() throws IOException {
    String attributes =
        "<attribute name='a' type='int' default='1'/><attribute name='b' type='int'/><anyAttribute/>";
    assertEquals("a, has_b b, any_attributes", fieldsFor(attributes));
  }

  @Test
  void requiredChildIsEmbeddedAndOptionalOneIsPointedAt() throws IOException {
    assertEquals(
        "a, *b, c[]",
        fieldsFor(sequence(child("a", "t:Leaf"), child("b?", "t:Leaf"), child("c+", "t:Leaf"))));
  }

  @Test
  void structNeverEmbedsItself() throws IOException {
    Binding binding =
        bind(
            complexType("A", sequence(child("b", "t:B")))
                + complexType("B", sequence(child("a", "t:A"))));
    assertEquals("*b", fields(binding, "A"));
  }

  @Test
  void choiceIsFlattenedAndWhatAllBranchesHaveIsRequired() throws IOException {
    assertEquals(
        "has_a a, has_b b, c",
        fieldsFor(choice(sequence(child("a"), child("c")), sequence(child("b"), child("c")))));
  }

  @Test
  void childrenWhoseOrderVariesBecomeItems() throws IOException {
    assertEquals(
        "a, content[].b, content[].c, d",
        fieldsFor(sequence(child("a"), repeated(child("b"), child("c")), child("d"))));
    assertEquals(
        "content[].a, content[].b",
        fieldsFor(choice(sequence(child("a"), child("b")), sequence(child("b"), child("a")))));
  }

  @Test
  void mixedContentHasTextAmongItsItems() throws IOException {
    Binding binding =
        bind(
            "<complexType name='T' mixed='true'>"
                + sequence(child("text"), child("id"))
                + "</complexType>");
    assertEquals("content[].text, content[].text_, content[].id_", fields(binding, "T"));
  }

  @Test
  void nilHasItsOwnFlag() throws IOException {
    String one = "<element name='a' type='int' nillable='true' minOccurs='0'/>";
    String many = "<element name='b' type='int' nillable='true' maxOccurs='2'/>";
    assertEquals("has_a a_is_nil a, is_nil b[].value", fieldsFor(sequence(one, many)));
  }

  @Test
  void whatOnlyTheDocumentKnowsIsAny() throws IOException {
    String members = child("head") + "<element name='member' substitutionGroup='t:head'/>";
    String children =
        sequence(child("a", "t:Leaf"), child("b", "anyType"), "<element ref='t:head'/><any/>");
    Binding binding =
        bind(
            members
                + LEAF
                + derivedType("More", "extension", "t:Leaf", "")
                + complexType("T", children));
    assertEquals("any:a, any:b, any:head, any:any", fields(binding, "T"));
  }

  @Test
  void extensionStartsWithItsBase() throws IOException {
    Binding binding = bind(LEAF + derivedType("T", "extension", "t:Leaf", sequence(child("base"))));
    assertEquals("base", layout(binding, "T").struct().base().orElseThrow().member());
    assertEquals("base_2", fields(binding, "T"));
    assertEquals(List.of("base"), layout(binding, "T").ofState(1).path());
    assertEquals(List.of(), layout(binding, "T").ofState(2).path());
  }

  @Test
  void restrictionSharesItsBaseUnlessItNeedsMoreFields() throws IOException {
    String base = complexType("Base", sequence(child("a?"), child("b")) + "<anyAttribute/>");
    String fewer = derivedType("Fewer", "restriction", "t:Base", sequence(child("b")));
    String named =
        derivedType(
            "Named", "restriction", "t:Base", sequence(child("b")) + "<attribute name='x'/>");
    Binding binding = bind(base + fewer + named);
    assertEquals(layout(binding, "Base").struct(), layout(binding, "Fewer").struct());
    assertEquals(layout(binding, "Base").ofState(2), layout(binding, "Fewer").ofState(1));
    assertNotEquals(layout(binding, "Base").struct(), layout(binding, "Named").struct());
  }

  @Test
  void usersOfOneGroupShareItsItems() throws IOException {
    String use = "<group ref='t:music-data'/>";
    String group =
        "<group name='music-data'>" + sequence(repeated(child("a"), child("b"))) + "</group>";
    Binding binding =
        bind(group + complexType("A", use) + complexType("B", sequence(use, child("c"))));
    for (String type : List.of("A", "B")) {
      Field.Array array = layout(binding, type).ofState(1).field().array().orElseThrow();
      assertEquals("t_MusicData_Item", array.itemType().orElseThrow());
    }
  }
}
