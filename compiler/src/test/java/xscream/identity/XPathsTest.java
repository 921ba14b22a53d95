package xscream.identity;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import xscream.schema.Literal;
import xscream.schema.Location;
import xscream.schema.Name;
import xscream.schema.SchemaException;
import xscream.schema.XpathExpression;

@SuppressWarnings("checkstyle:AbbreviationAsWordInName")
class XPathsTest {
  private static final NameTest ANY = new NameTest(Optional.empty(), Optional.empty());
  private static final NameTest ANY_IN_P = new NameTest(Optional.of("urn:p"), Optional.empty());

  private static XpathExpression xpath(String text) {
    return new XpathExpression(
        new Literal(text, Map.of("p", "urn:p", "", "urn:default"), new Location("s.xsd", 3, 5)),
        "");
  }

  private static NameTest name(String namespace, String local) {
    return new NameTest(Optional.of(namespace), Optional.of(local));
  }

  private static NodePath path(boolean anyDepth, NameTest... steps) {
    return new NodePath(anyDepth, List.of(steps), Optional.empty());
  }

  @Test
  void readsAlternativesAndIgnoresTheDefaultNamespace() {
    assertEquals(
        List.of(path(true, name("", "a"), name("urn:p", "b")), path(false, ANY, ANY_IN_P)),
        XPaths.selector(xpath(".//a/p:b|*/p:*")));
  }

  @Test
  void dropsSelfSteps() {
    assertEquals(
        List.of(path(false), path(true), path(false, name("", "a.b"))),
        XPaths.selector(xpath(". | .//. | ./a.b/.")));
  }

  @Test
  void allowsAxesAndSpaceBetweenTokens() {
    assertEquals(
        XPaths.field(xpath(".//a/@p:b")),
        XPaths.field(xpath(" . // child :: a /\n attribute::p:b ")));
  }

  @Test
  void axisNamesAreOrdinaryNames() {
    NodePath expected =
        new NodePath(false, List.of(name("", "child")), Optional.of(name("", "attribute")));
    assertEquals(List.of(expected), XPaths.field(xpath("child/@attribute")));
  }

  @Test
  void readsNamesBeyondTheBasicPlane() {
    assertEquals(List.of(path(false, name("", "é𠀀"))), XPaths.field(xpath("é𠀀")));
  }

  @Test
  void nameTestsMatchBothParts() {
    assertTrue(ANY.matches(new Name("urn:q", "a")));
    assertTrue(ANY_IN_P.matches(new Name("urn:p", "a")));
    assertFalse(ANY_IN_P.matches(new Name("", "a")));
    assertFalse(name("", "a").matches(new Name("", "b")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "/a",
        "//a",
        "a//b",
        "a/",
        "a|",
        "..",
        ".//",
        "a[1]",
        "a b",
        "p: a",
        "p :*",
        "*:a",
        "q:a",
        "@a/b",
        "@",
        "self::a",
        "child::.",
        "text()",
        "1a"
      })
  void refusesWhatIsOutsideTheSubset(String text) {
    assertThrows(SchemaException.class, () -> XPaths.selector(xpath(text)));
    assertThrows(SchemaException.class, () -> XPaths.field(xpath(text)));
  }

  @Test
  void selectorsCannotEndInAttributes() {
    assertEquals(
        "s.xsd:3:5: error: bad selector 'a/@b': "
            + "XML Schema's subset of XPath does not allow '@' at character 3",
        assertThrows(SchemaException.class, () -> XPaths.selector(xpath("a/@b"))).getMessage());
  }
}
