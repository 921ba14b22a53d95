package xscream.tables;

import java.math.BigInteger;
import java.util.List;
import xscream.binding.Binding;
import xscream.binding.Representation;
import xscream.schema.Literal;
import xscream.schema.Schema;
import xscream.schema.SchemaException;
import xscream.schema.TypeId;
import xscream.schema.ValueConstraint;
import xscream.value.Constant;
import xscream.value.Value;

/**
 * A default, a bound or a choice, exactly as the runtime would have read it.
 *
 * @param type the one that took it, which is no union
 * @param member of a union, that member's place from 1; else 0
 * @param enumerator of an enumeration of strings, its number; else 0
 * @param items of a list
 */
public record ConstantRow(
    TypeId type,
    int member,
    ValueKind kind,
    int enumerator,
    String text,
    Value value,
    List<ConstantRow> items) {
  /** The default or fixed value of a declaration. For mixed content it is plain text. */
  public static ConstantRow of(Binding binding, TypeId declared, ValueConstraint constraint) {
    Literal literal = constraint.value();
    TypeId type = binding.valueType(declared).orElse(Schema.ANY_SIMPLE_TYPE);
    return of(
        binding, type, binding.values().read(type, literal).orElseThrow(() -> invalid(literal)));
  }

  static ConstantRow of(Binding binding, TypeId declared, Constant constant) {
    boolean isUnion = binding.forms().of(declared) instanceof Representation.Alternatives;
    TypeId type = isUnion ? constant.type() : declared;
    Representation form = binding.forms().of(type);
    List<ConstantRow> items =
        constant.value() instanceof Value.Items list
                && form instanceof Representation.Sequence sequence
            ? list.items().stream().map(each -> of(binding, sequence.item(), each)).toList()
            : List.of();
    return new ConstantRow(
        type,
        isUnion ? constant.member() : 0,
        kindOf(ValueKind.of(form), constant.value()),
        form instanceof Representation.Enumeration names ? names.numberOf(constant.text()) : 0,
        constant.text(),
        constant.value(),
        items);
  }

  private static SchemaException invalid(Literal literal) {
    String message = "'" + literal.text() + "' is not valid for its type";
    return new SchemaException(literal.location(), message);
  }

  /** An exclusive bound may lie just past its type's machine integer. */
  private static ValueKind kindOf(ValueKind kind, Value value) {
    if (value instanceof Value.Decimal decimal) {
      BigInteger whole = decimal.value().toBigInteger();
      boolean fits =
          kind == ValueKind.UNSIGNED
              ? whole.signum() >= 0 && whole.bitLength() <= Long.SIZE
              : whole.bitLength() < Long.SIZE;
      return fits ? kind : ValueKind.DECIMAL;
    }
    return kind;
  }
}
