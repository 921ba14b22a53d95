package xscream.emit;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import xscream.binding.Binding;
import xscream.binding.Field;
import xscream.binding.Representation;
import xscream.schema.ComplexType;
import xscream.schema.Location;
import xscream.schema.SimpleType;
import xscream.schema.TypeId;
import xscream.tables.ValueKind;

/** The C type, and the kind of xs_value, of each form. */
final class Ctypes {
  private final Binding binding;
  private final Set<TypeId> fieldTypes;

  /** A kind of xs_value, the member that holds it, and that member's type. */
  record Kind(String constant, String member, String type) {
    static Kind of(ValueKind kind) {
      String constant = "XS_" + kind.name();
      return switch (kind) {
        case STRING, URI -> new Kind(constant, "string", "xs_string");
        case BOOLEAN -> new Kind(constant, "boolean", "bool");
        case INTEGER -> new Kind(constant, "integer", "int64_t");
        case UNSIGNED -> new Kind(constant, "unsigned_integer", "uint64_t");
        case DECIMAL -> new Kind(constant, "decimal", "xs_decimal");
        case FLOAT -> new Kind(constant, "float32", "float");
        case DOUBLE -> new Kind(constant, "float64", "double");
        case DURATION -> new Kind(constant, "duration", "xs_duration");
        case DATE_TIME -> new Kind(constant, "date_time", "xs_date_time");
        case TIME -> new Kind(constant, "time", "xs_time");
        case DATE, G_YEAR_MONTH, G_YEAR, G_MONTH_DAY, G_DAY, G_MONTH ->
            new Kind(constant, "date", "xs_date");
        case HEX_BINARY, BASE64_BINARY -> new Kind(constant, "bytes", "xs_bytes");
        case QNAME, NOTATION -> new Kind(constant, "name", "xs_name");
        case LIST -> new Kind(constant, "list", "xs_value_list");
        case UNION -> throw new IllegalArgumentException("a union has no kind of value");
      };
    }
  }

  Ctypes(Binding binding) {
    this.binding = binding;
    Stream<TypeId> members = binding.scope().simpleTypes().stream().flatMap(Ctypes::members);
    Stream<TypeId> stored =
        binding.scope().complexTypes().stream()
            .flatMap(type -> binding.structs().layout(type).struct().fields().stream())
            .map(Field::type)
            .filter(id -> binding.schema().type(id) instanceof SimpleType);
    this.fieldTypes =
        Stream.concat(members, stored)
            .map(binding.forms()::of)
            .filter(Representation.Named.class::isInstance)
            .map(form -> ((Representation.Named) form).owner())
            .collect(Collectors.toSet());
  }

  private static Stream<TypeId> members(SimpleType type) {
    return type.variety() instanceof SimpleType.Union union
        ? union.members().stream()
        : Stream.empty();
  }

  /** The type is no union, whose values have the kinds of its members. */
  Kind kind(TypeId simple) {
    return Kind.of(ValueKind.of(binding.forms().of(simple)));
  }

  /**
   * Whether the header declares the C type. It leaves out the built-in lists that nothing holds.
   */
  boolean isDeclared(TypeId simple) {
    return !(binding.forms().of(simple) instanceof Representation.Named form)
        || hasNoValues(form)
        || fieldTypes.contains(form.owner())
        || !binding.schema().type(form.owner()).origin().location().equals(Location.BUILT_IN);
  }

  /** xs:error is a union of nothing, which C cannot declare. It is a tag that stays 0. */
  static boolean hasNoValues(Representation form) {
    return form instanceof Representation.Alternatives union && union.members().isEmpty();
  }

  /** The C type of a simple type, or the struct that a complex type has or shares. */
  String of(TypeId id) {
    if (binding.schema().type(id) instanceof ComplexType complex) {
      return binding.symbols().type(binding.structs().layout(complex).struct().owner().id());
    }
    Representation form = binding.forms().of(id);
    if (form instanceof Representation.Whole whole) {
      return (whole.signed() ? "int" : "uint") + whole.bits() + "_t";
    }
    if (hasNoValues(form)) {
      return "int";
    }
    return form instanceof Representation.Named named
        ? binding.symbols().type(named.owner())
        : kind(id).type();
  }

  /** What a field holds or points to, by the name that the schema gives it. */
  String of(Field field) {
    if (field.form() == Field.Form.ANY) {
      return "xs_any";
    }
    return switch (field.role()) {
      case TEXT -> "xs_string";
      case ANY_ATTRIBUTES -> "xs_attributes";
      default ->
          binding.schema().type(field.type()) instanceof ComplexType
              ? binding.symbols().type(field.type())
              : of(field.type());
    };
  }

  /** The type of each item of the array that a field is in. */
  String item(Field field) {
    return field.array().flatMap(Field.Array::itemType).orElseGet(() -> of(field));
  }
}
