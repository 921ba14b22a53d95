package xscream.emit;

import java.util.List;
import java.util.Map;
import xscream.binding.Binding;
import xscream.binding.Layout;
import xscream.binding.Symbols;
import xscream.plan.Mode;
import xscream.plan.Plan;
import xscream.schema.Attribute;
import xscream.schema.AttributeUse;
import xscream.schema.ComplexType;
import xscream.schema.Element;
import xscream.schema.Literal;
import xscream.schema.Type;
import xscream.schema.TypeId;
import xscream.tables.ConstantRow;
import xscream.tables.PatternRow;

/** What the writers of one file of direct code share. */
record Context(
    Plan plan,
    Ctypes ctypes,
    Tables tables,
    ValueRows values,
    PatternRows patterns,
    SchemaRows rows,
    Map<TypeId, String> routines,
    Map<String, TypeId> privateNames,
    RowNames rowNames) {
  Binding binding() {
    return plan.binding();
  }

  boolean builds() {
    return plan.mode() == Mode.OBJECTS;
  }

  /** The name of a static function. The "xs_" keeps it apart from every name in the header. */
  String privateName(String verb, Type type) {
    String name = "xs_" + verb + Symbols.word(type.origin());
    return privateNames.computeIfAbsent(name, unused -> type.id()).equals(type.id())
        ? name
        : name + "__" + type.id().index();
  }

  String namespace(String uri) {
    return rowNames.of("Namespace", Symbols.word(uri), plan.namespaces().of(uri));
  }

  Expr element(Element element) {
    int row = tables.elementRow(element.id());
    return tables.elements.at(rowNames.of("Element", Symbols.word(element.name()), row));
  }

  Expr type(TypeId type) {
    return tables.isBuiltIn(type)
        ? tables.type(type)
        : tables.types.at(rowNames.of("Type", word(type), tables.typeRow(type)));
  }

  Expr simple(TypeId type) {
    return tables.isBuiltIn(type)
        ? tables.simple(type)
        : tables.simples.at(rowNames.of("Simple", word(type), tables.simpleRow(type)));
  }

  Expr pattern(TypeId type, Literal pattern) {
    int row = patterns.row(PatternRow.of(binding().values(), pattern));
    return tables.patterns.at(rowNames.of("Pattern", word(type), row));
  }

  Expr attribute(ComplexType type, int index) {
    String word = Symbols.word(type.attributes().get(index).attribute().name());
    return tables.attributes.at(
        rowNames.of("Attribute", word, rows.firstAttribute(type.id()) + index));
  }

  Expr defaultOf(AttributeUse use) {
    Attribute attribute = use.attribute();
    ConstantRow value = ConstantRow.of(binding(), attribute.type(), use.constraint().orElseThrow());
    int row = tables.values.place(List.of(values.row(value)));
    return tables.values.at(rowNames.of("Default", Symbols.word(attribute.name()), row));
  }

  private String word(TypeId type) {
    return Symbols.word(binding().schema().type(type).origin());
  }

  /** A member as seen from a pointer to the struct of a slot's layout. */
  static String member(String pointer, Layout.Slot slot, String member) {
    return pointer + "->" + slot.pathTo(member);
  }
}
