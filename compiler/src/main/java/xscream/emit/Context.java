package xscream.emit;

import java.util.Map;
import java.util.stream.Stream;
import xscream.binding.Binding;
import xscream.binding.Layout;
import xscream.binding.Symbols;
import xscream.plan.Mode;
import xscream.plan.Plan;
import xscream.schema.Type;
import xscream.schema.TypeId;

/** What the writers of direct code share. */
record Context(
    Plan plan,
    Ctypes ctypes,
    Tables tables,
    ValueRows values,
    PatternRows patterns,
    SchemaRows rows,
    Map<TypeId, String> routines,
    Map<String, TypeId> privateNames) {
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

  /** A member as seen from a pointer to the struct of a slot's layout. */
  static String member(String pointer, Layout.Slot slot, String member) {
    return pointer
        + "->"
        + String.join(".", Stream.concat(slot.path().stream(), Stream.of(member)).toList());
  }
}
