package xscream.binding;

import java.util.Optional;
import java.util.stream.Stream;
import xscream.schema.Builtin;
import xscream.schema.ComplexType;
import xscream.schema.Schema;
import xscream.schema.SimpleType;
import xscream.schema.TypeId;
import xscream.value.ValueReader;

/** The data model of a parser: what it keeps of the schema, and the form and name of each part. */
public record Binding(
    Scope scope,
    ValueReader values,
    Representations forms,
    Symbols symbols,
    Structs structs,
    Programs programs) {

  /** The binding is the same in every mode, so that one names file serves all three. */
  public static Binding of(Scope scope, Symbols.Naming naming) {
    ValueReader values = new ValueReader(scope.schema());
    Representations forms = new Representations(scope.schema(), values);
    Symbols symbols = new Symbols(scope, forms, naming);
    Structs structs = new Structs(scope, forms, symbols);
    StructSizes.check(structs);
    naming.overrides().checkAllUsed();
    return new Binding(scope, values, forms, symbols, structs, new Programs(scope));
  }

  public Schema schema() {
    return scope.schema();
  }

  /** The simple type of an element's value, if it has one. */
  public Optional<TypeId> valueType(TypeId type) {
    if (schema().type(type) instanceof ComplexType complex) {
      return complex.content() instanceof ComplexType.Simple simple
          ? Optional.of(simple.type())
          : Optional.empty();
    }
    return Optional.of(type);
  }

  /** The built-in types of all atoms that a value of this simple type can hold. */
  public Stream<Builtin> atoms(TypeId type) {
    SimpleType.Variety variety = schema().simpleType(type).variety();
    if (variety instanceof SimpleType.Union union) {
      return union.members().stream().flatMap(this::atoms);
    }
    return variety instanceof SimpleType.ListOf list
        ? atoms(list.item())
        : Stream.of(((SimpleType.Atomic) variety).builtin());
  }

  /** Whether only the validator may check a value of this simple type, and no fast path. */
  public boolean needsDocument(TypeId type) {
    return holdsIds(type) || atoms(type).anyMatch(Builtin.ENTITY::equals) || hasAssertions(type);
  }

  /** Whether this simple type, an item or a member has an assertion. */
  public boolean hasAssertions(TypeId id) {
    SimpleType type = schema().simpleType(id);
    return !type.facets().assertions().isEmpty()
        || (type.variety() instanceof SimpleType.ListOf list && hasAssertions(list.item()))
        || (type.variety() instanceof SimpleType.Union union
            && union.members().stream().anyMatch(this::hasAssertions));
  }

  /** Whether checking a value of this simple type touches the document's IDs. */
  public boolean holdsIds(TypeId type) {
    return atoms(type).anyMatch(builtin -> builtin == Builtin.ID || builtin == Builtin.IDREF);
  }
}
