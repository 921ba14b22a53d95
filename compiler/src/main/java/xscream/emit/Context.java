package xscream.emit;

import java.util.Map;
import xscream.binding.Binding;
import xscream.binding.Layout;
import xscream.binding.Symbols;
import xscream.plan.Mode;
import xscream.plan.Plan;
import xscream.schema.AttributeUse;
import xscream.schema.ComplexType;
import xscream.schema.Element;
import xscream.schema.Literal;
import xscream.schema.Name;
import xscream.schema.Type;
import xscream.schema.TypeId;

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
    return rowNames.of("Element", Symbols.word(element.name()), tables.element(element.id()));
  }

  Expr type(TypeId type) {
    return rowNames.of("Type", word(type), tables.types.at(tables.typeRow(type)));
  }

  Expr simple(TypeId type) {
    return rowNames.of("Simple", word(type), tables.simple(type));
  }

  Expr pattern(TypeId type, Literal pattern) {
    return rowNames.of("Pattern", word(type), patterns.address(pattern));
  }

  Expr attribute(ComplexType type, int index) {
    Name name = type.attributes().get(index).attribute().name();
    return rowNames.of("Attribute", Symbols.word(name), rows.attribute(type, index));
  }

  Expr defaultOf(AttributeUse use) {
    Expr.Address row = values.constraint(use.attribute().type(), use.constraint().orElseThrow());
    return rowNames.of("Default", Symbols.word(use.attribute().name()), row);
  }

  private String word(TypeId type) {
    return Symbols.word(binding().schema().type(type).origin());
  }

  /** A member as seen from a pointer to the struct of a slot's layout. */
  static String member(String pointer, Layout.Slot slot, String member) {
    return pointer + "->" + slot.pathTo(member);
  }
}
