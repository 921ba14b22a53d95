package xscream.emit;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import xscream.emit.Expr.Fields;
import xscream.identity.NameTest;
import xscream.schema.Schema;
import xscream.tables.AlternativeRow;
import xscream.tables.ConstantRow;
import xscream.tables.Namespaces;
import xscream.tables.ValueKind;
import xscream.value.Value;
import xscream.xpath.AtomType;
import xscream.xpath.Function;
import xscream.xpath.Operation;
import xscream.xpath.Program;
import xscream.xpath.Reach;

/** Assertions and alternatives as xs_test. */
final class TestRows {
  private static final Map<Class<?>, String> PREFIXES =
      Map.of(
          Operation.Relation.class, "XS_IS_",
          Operation.Operator.class, "XS_DO_",
          Operation.Axis.class, "XS_AXIS_",
          Operation.Occurrence.class, "XS_OCCURS_",
          Function.class, "XS_FN_");

  private final Namespaces namespaces;
  private final Tables tables;
  private final ValueRows values;
  private final Map<Program, Expr> roots = new HashMap<>();
  private final Map<List<Integer>, Optional<Expr.Address>> words = new HashMap<>();

  TestRows(Namespaces namespaces, Tables tables, ValueRows values) {
    this.namespaces = namespaces;
    this.tables = tables;
    this.values = values;
  }

  Optional<Expr.Address> assertions(List<Program> programs) {
    return list(
        programs.stream()
            .map(
                program ->
                    test(program)
                        .set("reach", tables.reaches.intern(reach(program.reach())))
                        .set("at_tag", program.reach().liesInTag()))
            .toList());
  }

  Optional<Expr.Address> facets(List<Program> programs) {
    return list(programs.stream().map(this::test).toList());
  }

  Optional<Expr.Address> alternatives(List<AlternativeRow> rows) {
    return list(
        rows.stream()
            .map(
                row ->
                    test(row.test())
                        .set("type", row.type().map(tables::type))
                        .set("blocked", SchemaRows.blocked(row.blocked())))
            .toList());
  }

  private Optional<Expr.Address> list(List<Fields> rows) {
    return tables.tests.intern(
        IntStream.range(0, rows.size())
            .mapToObj(i -> rows.get(i).set("is_last", i == rows.size() - 1).braces())
            .toList());
  }

  private Fields test(Program program) {
    return new Fields()
        .set("text", Expr.string(program.text()))
        .set("source", program.source().map(Expr::literal))
        .set(
            "program",
            roots.computeIfAbsent(
                program, unused -> tables.operations.intern(operation(program.root()))));
  }

  private Expr operation(Operation operation) {
    Fields fields =
        new Fields()
            .set("code", Expr.constant("XS_OP_", operation.code()))
            .set(
                "variant",
                operation
                    .variant()
                    .map(variant -> Expr.token(PREFIXES.get(variant.getClass()) + variant.name())))
            .set("variant", operation.distance());
    if (!operation.test().equals(Operation.ItemTest.NONE)) {
      fields
          .set("sort", Expr.constant("XS_SORT_", operation.test().sort()))
          .set("type", operation.test().type().number());
      if (operation.test().sort() != Operation.Sort.ATOM) {
        fields.set("name", name(operation.test().name()));
      }
    }
    return fields
        .set("operand_count", operation.operands().size())
        .set(
            "operands",
            tables.operations.intern(operation.operands().stream().map(this::operation).toList()))
        .set(
            "constant",
            operation.text().map(text -> values.address(constant(operation.test().type(), text))))
        .set("words", words.computeIfAbsent(operation.words(), tables.words::internNumbers))
        .set("word_count", operation.words().size())
        .braces();
  }

  private static ConstantRow constant(AtomType type, String text) {
    if (type.equals(AtomType.STRING)) {
      return constant(ValueKind.STRING, text, new Value.Text(text));
    }
    if (type.equals(AtomType.BOOLEAN)) {
      return constant(ValueKind.BOOLEAN, text, new Value.Truth(Boolean.parseBoolean(text)));
    }
    return type.equals(AtomType.DOUBLE)
        ? constant(ValueKind.DOUBLE, text, new Value.Floating(Double.parseDouble(text)))
        : constant(ValueKind.DECIMAL, text, new Value.Decimal(new BigDecimal(text)));
  }

  private static ConstantRow constant(ValueKind kind, String text, Value value) {
    return new ConstantRow(Schema.ANY_SIMPLE_TYPE, 0, kind, 0, text, value, List.of());
  }

  private Expr reach(Reach reach) {
    return new Fields()
        .set("name", name(reach.name()))
        .set("is_attribute", reach.isAttribute())
        .set("at_any_depth", reach.atAnyDepth())
        .set("needs_value", reach.needs().contains(Reach.Need.VALUE))
        .set("needs_subtree", reach.needs().contains(Reach.Need.SUBTREE))
        .set("needs_prefix", reach.needs().contains(Reach.Need.PREFIX))
        .set("child_count", reach.children().size())
        .set("children", tables.reaches.intern(reach.children().stream().map(this::reach).toList()))
        .braces();
  }

  private Expr name(NameTest test) {
    return IdentityRows.nameTest(namespaces, test);
  }
}
