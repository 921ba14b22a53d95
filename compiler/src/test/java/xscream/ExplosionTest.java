package xscream;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import xscream.schema.SchemaException;

/** Short schemas that stand for huge ones are refused, with the component's name. */
class ExplosionTest extends Samples {
  private static final String GROUP = "<group name='n0'>" + sequence(child("a")) + "</group>";
  private static final String TWO_GROUPS =
      "<group name='THIS'>" + sequence("<group ref='t:LAST'/>".repeat(2)) + "</group>";

  /** Definitions n1 and on, each of which refers to the one before. */
  private static String chain(int length, String definition) {
    return IntStream.rangeClosed(1, length)
        .mapToObj(i -> definition.replace("THIS", "n" + i).replace("LAST", "n" + (i - 1)))
        .collect(Collectors.joining("\n"));
  }

  private void assertRefused(String start, String body) {
    String message = assertThrows(SchemaException.class, () -> bind(body)).getMessage();
    assertTrue(String.valueOf(message).contains("error: " + start), message);
  }

  @Test
  void groupsThatDouble() {
    assertRefused("the group 'n16' needs more than 50000 particles", GROUP + chain(40, TWO_GROUPS));
  }

  @Test
  void groupsThatStaySmall() throws IOException {
    var binding = bind(GROUP + chain(5, TWO_GROUPS) + complexType("T", "<group ref='t:n5'/>"));
    assertEquals(33, binding.structs().layout(complex(binding, "T")).stateSlots().size());
  }

  @Test
  void nestedCounts() {
    String counted = "<sequence minOccurs='2' maxOccurs='9'>".repeat(30);
    assertRefused(
        "the type in the element 'r' needs more than 50000 particles",
        "<element name='r'><complexType>"
            + counted
            + child("a")
            + "</sequence>".repeat(30)
            + "</complexType></element>");
  }

  @Test
  void unionsThatDouble() {
    String union = "<simpleType name='THIS'><union memberTypes='t:LAST t:LAST'/></simpleType>";
    assertRefused(
        "the simpleType 'n16' needs more than 50000 member types",
        simpleType("n0", "int") + chain(40, union));
  }

  @Test
  void structsThatDouble() {
    String pair = complexType("THIS", sequence(child("a", "t:LAST"), child("b", "t:LAST")));
    assertRefused(
        "the struct of 'n19' needs more than 1000000 fields",
        complexType("n0", sequence(child("a"))) + chain(40, pair));
  }
}
