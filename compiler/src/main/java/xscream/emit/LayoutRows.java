package xscream.emit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import xscream.binding.Binding;
import xscream.binding.Declaration;
import xscream.binding.Extras;
import xscream.binding.Field;
import xscream.binding.Layout;
import xscream.emit.Expr.Fields;
import xscream.plan.JsonKeys;
import xscream.schema.ComplexType;

/** The layout of structs as xs_field, with offsets left to the C compiler. */
final class LayoutRows {
  private final Binding binding;
  private final Ctypes ctypes;
 private final Extras extras;
  private final Tables tables;
  private final Map<Declaration, Expr> names = new HashMap<>();

  LayoutRows(Binding binding, Ctypes ctypes, Tables tables) {
    this.binding = binding;
    this.ctypes = ctypes;
 this.extras = new Extras(binding);
    this.tables = tables;
  }

  /** Adds to a type's row. */
  void add(Fields row, ComplexType type) {
    Layout layout = binding.structs().layout(type);
    JsonKeys keys = new JsonKeys(binding.scope(), type, layout);
    List<Expr> fields =
        IntStream.range(0, layout.slots().size())
            .mapToObj(i -> field(layout.slots().get(i), keys.isInOrder(i), keys.isQualified(i)))
            .toList();
    row.set("fields", tables.fields.intern(fields))
        .set("field_count", fields.size())
        .set("size", new Expr.Size(ctypes.of(type.id())))
        .set("value_slot", slot(layout, Field.Role.VALUE))
        .set("text_slot", slot(layout, Field.Role.TEXT))
        .set("wildcard_slot", slot(layout, Field.Role.ANY_ATTRIBUTES))
        .set("extras", new Expr.Offset(ctypes.of(type.id()), extras.ofTag(type), false))
.set("embeds_base", layout.embedsBase());
  }

  private static int slot(Layout layout, Field.Role role) {
    return layout.find(role).map(slot -> layout.slots().indexOf(slot) + 1).orElse(0);
  }

  private Expr field(Layout.Slot slot, boolean inOrder, boolean qualified) {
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
            .set("in_order", inOrder)
            .set("qualified", qualified)
            .set("offset", container.map(type -> new Expr.Offset(type, field.member(), false)))
            .set("has", field.has().map(flag -> new Expr.Offset(struct, flag, true)))
            .set("nil", field.nil().map(flag -> new Expr.Offset(container.orElseThrow(), flag, true)));
    if (field.array().isPresent()) {
      Field.Array array = field.array().get();
      row.set("tagged", array.tagged())
          .set("array", new Expr.Offset(struct, array.member(), true))
          .set("item_size", new Expr.Size(ctypes.item(field)));
    }
    if (extras.isValue(field)) {
 row.set("extras", new Expr.Offset(container.orElse(struct), extras.ofValue(slot), true));
 }
 if (field.rank().isPresent()) {
      String place = orderMember(slot) + "[" + field.rank().getAsInt() + "]";
      row.set("rank", new Expr.Offset(struct, place, true));
    }
    return row.braces();
  }

  private String orderMember(Layout.Slot slot) {
    ComplexType owner = (ComplexType) binding.schema().type(slot.owner());
    return binding.structs().layout(owner).struct().order().orElseThrow();
  }

  private Expr name(Declaration declaration) {
    return names.computeIfAbsent(
        declaration, unused -> tables.names.intern(Expr.name(declaration.name())));
  }
}
