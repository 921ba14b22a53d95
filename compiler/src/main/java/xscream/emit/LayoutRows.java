package xscream.emit;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import xscream.binding.Binding;
import xscream.binding.Declaration;
import xscream.binding.Extras;
import xscream.binding.Field;
import xscream.emit.Expr.Fields;
import xscream.schema.ComplexType;
import xscream.schema.TypeId;
import xscream.tables.ComplexRow;

/** The layout of structs as xs_field, with offsets left to the C compiler. */
final class LayoutRows {
  private final Binding binding;
  private final Ctypes ctypes;
  private final Tables tables;
  private final Extras extras;
  private final Map<Integer, Expr> names = new HashMap<>();

  LayoutRows(Binding binding, Ctypes ctypes, Tables tables) {
    this.binding = binding;
    this.ctypes = ctypes;
    this.tables = tables;
    this.extras = new Extras(binding);
  }

  /** Adds to a type's row. */
  void add(Fields row, TypeId id, ComplexRow type) {
    row.set("fields", tables.fields.intern(type.slots().stream().map(this::field).toList()))
        .set("field_count", type.slots().size())
        .set("size", Expr.size(ctypes.of(id)))
        .set("value_slot", slot(type, Field.Role.VALUE))
        .set("text_slot", slot(type, Field.Role.TEXT))
        .set("wildcard_slot", slot(type, Field.Role.ANY_ATTRIBUTES))
        .set(
            "extras",
            Expr.offset(ctypes.of(id), extras.ofTag((ComplexType) binding.schema().type(id))))
        .set("embeds_base", type.embedsBase());
  }

  /** From 1; 0 for none. */
  private static int slot(ComplexRow type, Field.Role role) {
    return type.slots().stream().map(slot -> slot.field().role()).toList().indexOf(role) + 1;
  }

  private Expr field(ComplexRow.Slot slot) {
    Field field = slot.field();
    String struct = binding.symbols().type(slot.owner());
    Optional<String> container =
        field.array().isPresent() ? field.array().get().itemType() : Optional.of(struct);
    Optional<Declaration> named =
        field.declaration().filter(found -> found.number() > Declaration.ANY.number());
    Fields row =
        new Fields()
            .set("name", named.map(this::name))
            .set("type", tables.type(field.type()))
            .set("id", field.declaration().map(found -> Expr.token(found.symbol())))
            .set("role", Expr.constant("XS_FIELD_", field.role()))
            .set("form", Expr.tokenIf(field.form() != Field.Form.INLINE, "XS_FORM_" + field.form()))
            .set("in_order", slot.inOrder())
            .set("qualified", slot.qualified())
            .set("offset", container.map(type -> Expr.offset(type, field.member())))
            .set("has", field.has().map(flag -> Expr.offsetPlusOne(struct, flag)))
            .set("nil", field.nil().map(flag -> Expr.offsetPlusOne(container.orElseThrow(), flag)));
    if (field.array().isPresent()) {
      Field.Array array = field.array().get();
      row.set("is_open", array.open())
          .set("tagged", array.tagged())
          .set("array", Expr.offsetPlusOne(struct, array.member()))
          .set("item_size", Expr.size(ctypes.item(field)));
    }
    if (extras.isValue(field)) {
      row.set(
          "extras",
          Expr.offsetPlusOne(container.orElse(struct), extras.ofValue(slot.owner(), field)));
    }
    rankMember(binding, slot.owner(), field)
        .ifPresent(place -> row.set("rank", Expr.offsetPlusOne(struct, place)));
    return row.braces();
  }

  /** Where a member of an xs:all has its rank, in the struct of the field's owner. */
  static Optional<String> rankMember(Binding binding, TypeId owner, Field field) {
    if (field.rank().isEmpty()) {
      return Optional.empty();
    }
    ComplexType type = (ComplexType) binding.schema().type(owner);
    String order = binding.structs().layout(type).struct().order().orElseThrow();
    return Optional.of(order + "[" + field.rank().getAsInt() + "]");
  }

  private Expr name(Declaration declaration) {
    return names.computeIfAbsent(
        declaration.number(), unused -> tables.names.intern(Expr.name(declaration.name())));
  }
}
