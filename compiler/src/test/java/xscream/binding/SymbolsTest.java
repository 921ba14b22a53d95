package xscream.binding;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import xscream.Samples;
import xscream.schema.Schema;
import xscream.schema.SchemaException;
import xscream.xsd.SchemaReader;

class SymbolsTest extends Samples {
  private static final String ENTRY = complexType("Entry", sequence(child("a"), child("b")));

  private static List<String> types(Binding binding) {
    return binding.scope().complexTypes().stream()
        .map(type -> binding.symbols().type(type.id()))
        .sorted()
        .toList();
  }

  private static List<String> members(Binding binding, String type) {
    Struct struct = binding.structs().layout(complex(binding, type)).struct();
    return struct.fields().stream().map(Field::member).toList();
  }

  private List<String> membersFor(String... names) throws IOException {
    String[] children = Stream.of(names).map(Samples::child).toArray(String[]::new);
    return members(bind(complexType("T", sequence(children))), "T");
  }

  private List<String> enumeratorsFor(String... values) throws IOException {
    String[] facets = Stream.of(values).map(value -> "enumeration=" + value).toArray(String[]::new);
    Binding binding = bind(simpleType("E", "string", facets));
    var form = (Representation.Enumeration) binding.forms().of(simple(binding, "E").id());
    return binding.symbols().enumeration(form).constants();
  }

  private Binding renamed(String lines) throws IOException {
    return bind(read(ENTRY), Map.of(), Overrides.read(write("names.txt", lines)));
  }

  @Test
  void membersAvoidKeywordsMacrosAndTheRuntime() throws IOException {
    assertEquals(
        List.of("operator_", "register_", "errno_", "linux_", "uint8_t_", "xxs_string"),
        membersFor("operator", "Register", "errno", "linux", "uint8_t", "xs_string"));
  }

  @Test
  void onlyTheLaterOfTwoCollidingMembersGetsItsSuffix() throws IOException {
    assertEquals(List.of("foo_bar", "foo_bar_2"), membersFor("fooBar", "foo-bar"));
  }

  @Test
  void enumeratorsThatDifferInSignsSayThem() throws IOException {
    assertEquals(
        List.of(
            "t_E_A_plus", "t_E_A_minus", "t_E_A", "t_E_sky_blue", "t_E_empty", "t_E_name_value"),
        enumeratorsFor("A+", "A-", "A", "sky blue", "", "name"));
  }

  @Test
  void newEnumeratorTakesNoNameFromPlainOne() throws IOException {
    assertEquals("t_E_a_b", enumeratorsFor("a b", "a_b").get(1));
  }

  @Test
  void namedTypeKeepsItsNameBesideAnElementOfThatName() throws IOException {
    Binding binding = bind("<element name='entry'><complexType/></element>" + ENTRY);
    assertEquals("t_Entry", binding.symbols().type(complex(binding, "Entry").id()));
    assertEquals(List.of("t_Entry", "t_Entry_Element"), types(binding));
  }

  @Test
  void idsNameTheParentAndTheChild() throws IOException {
    String type = complexType("T", sequence(child("Amt")) + "<attribute name='Amt'/>");
    List<Declaration> ids = bind(child("doc", "t:T") + type).symbols().declarations();
    assertEquals(
        List.of("t_id_T_Amt", "t_id_T_Amt_attr", "t_id_doc"),
        ids.stream().map(Declaration::symbol).sorted().toList());
    assertEquals(List.of(3, 4, 5), ids.stream().map(Declaration::number).toList());
  }

  @Test
  void twoVersionsDifferByNamespaceOrByPrefix() throws IOException {
    List<Path> files =
        List.of(document("1.xsd", "urn:v1", ENTRY), document("2.xsd", "urn:v2", ENTRY));
    Schema schema = SchemaReader.read(files, List.of());
    assertEquals(List.of("t_Entry", "t_Entry_v2"), types(bind(schema, Map.of(), Overrides.none())));
    Map<String, String> prefixes = Map.of("urn:v1", "one", "urn:v2", "two");
    assertEquals(
        List.of("one_Entry", "two_Entry"), types(bind(schema, prefixes, Overrides.none())));
  }

  @Test
  void namesFileRenamesTypesAndThenTheirMembers() throws IOException {
    Binding binding = renamed("# ours\r\nt_Entry = t_Row  # shorter\n\nt_Row.b=second\n");
    assertEquals(List.of("t_Row"), types(binding));
    assertEquals("t_as_Row", binding.symbols().cast(complex(binding, "Entry").id()));
    assertEquals(List.of("a", "second"), members(binding, "Entry"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      t_Entry                       | :1:1: error: expected 'generated_name = new_name'
      t_Entry = 1st                 | :1:1: error: expected 'generated_name = new_name'
      t_Entry = x; t_Entry = y      | :2:1: error: t_Entry is renamed twice
      t_Other = x                   | :1:1: error: no generated name is t_Other
      t_Entry = x; t_Entry.a = y    | :2:1: error: no generated name is t_Entry.a
      t_Entry.a = class             | :1:1: error: class is reserved
      t_Entry.a = b                 | :1:1: error: b is already a generated name
      t_Entry.b = a                 | :1:1: error: a is reserved in C or C++, or is already
      t_Entry = t_schema            | :1:1: error: t_schema is reserved in C or C++, or is already
      """)
  void faultInNamesFileGetsItsLine(String lines, String message) {
    Exception failure =
        assertThrows(SchemaException.class, () -> renamed(lines.replace(';', '\n')));
    assertTrue(String.valueOf(failure.getMessage()).contains(message), failure.getMessage());
  }
}
