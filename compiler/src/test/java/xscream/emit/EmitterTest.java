package xscream.emit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import xscream.Samples;
import xscream.binding.Binding;
import xscream.plan.DirectPlan;
import xscream.plan.Mode;
import xscream.plan.Plan;
import xscream.plan.Profile;

/** What people read in the output. The tests in generated-tests build it and run it. */
class EmitterTest extends Samples {
  private static final String ORDER =
      simpleType("Size", "token", "enumeration=S", "enumeration=X L")
          + complexType("Order", sequence(child("size", "t:Size")));

  private Map<String, String> files(String body, Mode mode) throws IOException {
    Binding binding = bind(body);
    DirectPlan direct = DirectPlan.of(binding, mode, Profile.of(binding.scope(), List.of()));
    return new Emitter(new Plan(mode, binding, direct, false), List.of(Path.of("s.xsd")))
        .parser(OptionalInt.empty(), false);
  }

  private String header(String body, Mode mode) throws IOException {
    return Objects.requireNonNull(files(body, mode).get("t.h"));
  }

  private void assertShows(String body, String part) throws IOException {
    String header = header(body, Mode.OBJECTS);
    assertTrue(header.contains(part), header);
  }

  @Test
  void structSaysWhatItsSchemaSays() throws IOException {
    String body =
        """
        <complexType name='Line'>
          <annotation><documentation>One line
            of an order.</documentation></annotation>
          <sequence>
            <element name='Qty' type='t:Few'>
              <annotation><documentation>How many. Never half.</documentation></annotation>
            </element>
            <element name='note' type='t:Note' minOccurs='0'/>
          </sequence>
          <attribute name='unit' type='token' default='kg'/>
        </complexType>
        """
            + simpleType("Few", "positiveInteger", "maxExclusive=100")
            + simpleType("Note", "string", "minLength=1");
    assertShows(
        body,
        """
        /* One line of an order. s.xsd:2 */
        struct t_Line {
          xs_string unit; /* @unit, xs:token, default "kg" */
          uint8_t qty;    /* <Qty>, 1..99. How many. */
          xs_string note; /* optional, length >= 1 */
          xs_extras private_extras;
        };
        """);
  }

  @Test
  void fieldSaysWhatItsReferenceDefines() throws IOException {
    String body =
        """
        <element name='n' type='int'><annotation><documentation>Any.</documentation></annotation></element>
        <complexType name='A'><sequence><element ref='t:n'/></sequence></complexType>
        <complexType name='B'><sequence><element ref='t:n'><annotation><documentation>
          <entry><Name>B. N</Name><Definition>How <i>many</i>.</Definition><Example>2</Example></entry>
        </documentation></annotation></element></sequence></complexType>
        """;
    assertShows(body, "int32_t n; /* Any. */");
    assertShows(body, "int32_t n; /* How many. */");
  }

  @Test
  void inheritedMembersHaveMacros() throws IOException {
    String body =
        """
        <complexType name='A'><simpleContent><extension base='int'>
          <attribute name='n' type='int'/>
        </extension></simpleContent></complexType>
        <complexType name='B'><simpleContent><extension base='t:A'/></simpleContent></complexType>
        <complexType name='C'><simpleContent><restriction base='t:B'/></simpleContent></complexType>
        """;
    assertShows(body, "#define t_A_value(object) (&(object)->value)\n#define t_B_has_n(");
    assertShows(body, "#define t_C_n(object) (&(object)->base.n)\n");
  }

  @Test
  void enumeratorShowsTheTextThatItsNameCannot() throws IOException {
    assertShows(ORDER, "  t_Size_S = 1,\n  t_Size_X_L = 2, /* \"X L\" */\n");
  }

  @Test
  void eachMemberOfAnItemNamesItsId() throws IOException {
    String body =
        "<complexType name='T' mixed='true'>"
            + repeated(child("n"), "<any namespace='urn:o'/>")
            + "</complexType>";
    assertShows(
        body,
        """
            xs_string text; /* XS_ID_TEXT */
            int32_t n;      /* t_id_T_n */
            xs_any any;     /* XS_ID_ANY, of any type */
        """);
  }

  @Test
  void embeddedStructIsDefinedFirst() throws IOException {
    String header =
        header(complexType("A", sequence(child("order", "t:Order"))) + ORDER, Mode.OBJECTS);
    assertTrue(header.indexOf("struct t_Order {") < header.indexOf("struct t_A {"), header);
  }

  @Test
  void eachModeDeclaresOnlyWhatItYields() throws IOException {
    String sax = header(ORDER, Mode.SAX);
    assertTrue(sax.contains("t_Size_S") && sax.contains("t_id_Order_size"), sax);
    assertFalse(sax.contains("struct"), sax);
    String noapi = header(ORDER, Mode.NOAPI);
    assertFalse(noapi.contains("enum"), noapi);
  }

  @Test
  void directCodeHasNoJumpToTheNextLineAndNoBareIndex() throws IOException {
    String body =
        child("list", "t:List")
            + complexType("List", repeated(child("order", "t:Order"), child("n")))
            + ORDER;
    for (Mode mode : Mode.values()) {
      String code = Objects.requireNonNull(files(body, mode).get("t_direct.c"));
      assertTrue(code.contains("&t_table_types[XS_Type_Order]"), code);
      assertFalse(Pattern.compile("\n *goto (\\w+);\\s+\\1:").matcher(code).find(), code);
      assertFalse(Pattern.compile("\\w\\w\\[\\d+]|state ==? \\d").matcher(code).find(), code);
    }
  }

  @Test
  void directCodeOfLargeSchemasIsSplit() throws IOException {
    String children =
        IntStream.range(0, 100).mapToObj(i -> child("n" + i)).collect(Collectors.joining());
    String types =
        IntStream.range(0, 6)
            .mapToObj(i -> child("root" + i, "t:T" + i) + complexType("T" + i, sequence(children)))
            .collect(Collectors.joining());
    assertTrue(files(types, Mode.OBJECTS).containsKey("t_direct_2.c"));
    assertEquals(
        Set.of("t.h", "t_tables.h", "t_tables.c", "t_direct.c"),
        files(child("order", "t:Order") + ORDER, Mode.OBJECTS).keySet());
  }
}
