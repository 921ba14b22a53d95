package xscream.emit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import xscream.schema.ElementId;
import xscream.schema.Schema;
import xscream.schema.TypeId;
import xscream.tables.SchemaTables;
import xscream.tables.SimpleRow;
import xscream.tables.TypeRow;

/** The tables of one parser, and the places of components in them. */
final class Tables {
  private final String name;
  private final List<Table> all = new ArrayList<>();
  private final Map<TypeId, String> builtins = new HashMap<>();
  private final Map<TypeId, Integer> typeRows = new HashMap<>();
  private final Map<TypeId, Integer> simpleRows = new HashMap<>();
  private final Map<ElementId, Integer> elementRows = new HashMap<>();

  // A table that is not shared stands before all that point into it.
  final Table flags = add("bool", "flags");
  final Table bytes = add("uint8_t", "bytes");
  final Table shorts = add("uint16_t", "shorts");
  final Table words = add("uint32_t", "words");
  final Table strings = add("xs_string", "strings");
  final Table prefixes = add("xs_namespace", "prefixes");
  final Table names = add("xs_name", "names");
  final Table nodes = add("xs_pattern_node", "pattern_nodes");
  final Table patterns;
  final Table patternLists = add("xs_pattern *const", "pattern_lists");
  final Table typeLists = add("xs_type *const", "type_lists");
  final Table nameTests = add("xs_name_test", "name_tests");
  final Table wildcards = add("xs_wildcard", "wildcards");
  final Table paths = add("xs_path", "paths");
  final Table xpaths = add("xs_xpath", "xpaths");
  final Table identities = add("xs_identity", "identities");
  final Table candidates = add("xs_candidate", "candidates");
  final Table edges = add("xs_edge", "edges");
  final Table counters = add("xs_bounds", "counters");
  final Table states = add("xs_state", "states");
  final Table fields = add("xs_field", "fields");
  final Table operations;
  final Table reaches;
  final Table tests = add("xs_test", "tests");
  final Table values;
  final Table simples;
  final Table attributes;
  final Table elements;
  final Table types;

  Tables(SchemaTables schema, String name) {
    this.name = name;
    patterns = share("xs_pattern", "patterns");
    operations = share("xs_operation", "operations");
    reaches = share("xs_reach", "reaches");
    values = share("xs_value", "values");
    simples = share("xs_simple", "simples");
    attributes = share("xs_attribute_use", "attributes");
    elements = share("xs_element", "elements");
    types = share("xs_type", "types");
    schema.types().forEach(this::number);
    schema.elements().forEach(element -> elementRows.put(element.id(), elementRows.size()));
  }

  private void number(TypeRow type) {
    if (type.body() instanceof TypeRow.BuiltIn) {
      builtins.put(type.id(), "xs_builtin_" + type.name().orElseThrow().local());
      return;
    }
    typeRows.put(type.id(), typeRows.size());
    if (type.body() instanceof SimpleRow) {
      simpleRows.put(type.id(), simpleRows.size());
    }
  }

  private Table add(String type, String table) {
    all.add(new Table(type, table, false));
    return all.get(all.size() - 1);
  }

  private Table share(String type, String table) {
    all.add(new Table(type, name + "_table_" + table, true));
    return all.get(all.size() - 1);
  }

  int typeRow(TypeId id) {
    return Objects.requireNonNull(typeRows.get(id));
  }

  int simpleRow(TypeId id) {
    return Objects.requireNonNull(simpleRows.get(id));
  }

  int elementRow(ElementId id) {
    return Objects.requireNonNull(elementRows.get(id));
  }

  /** Whether the runtime has the type, and these tables no row for it. */
  boolean isBuiltIn(TypeId id) {
    return builtins.containsKey(id);
  }

  Expr.Address type(TypeId id) {
    if (id.equals(Schema.ANY_TYPE)) {
      return new Expr.Address("xs_any_type");
    }
    return isBuiltIn(id) ? new Expr.Address(builtins.get(id) + ".type") : types.at(typeRow(id));
  }

  Expr.Address simple(TypeId id) {
    return isBuiltIn(id)
        ? new Expr.Address(builtins.get(id) + ".simple")
        : simples.at(simpleRow(id));
  }

  Expr.Address element(ElementId id) {
    return elements.at(elementRow(id));
  }

  List<Table.Model> models() {
    return all.stream().flatMap(table -> table.model().stream()).toList();
  }
}
