package xscream.schema;

import java.util.List;
import java.util.Optional;

/** A simple type, with all that it inherits folded in. */
public record SimpleType(
    TypeId id, Optional<Name> name, Origin origin, TypeId base, Variety variety, Facets facets)
    implements Type {

  @Override
  public Derivation derivation() {
    return Derivation.RESTRICTION;
  }

  /** What its values are made of. */
  public sealed interface Variety {}

  /** One value of the nearest built-in ancestor. */
  public record Atomic(Builtin builtin) implements Variety {}

  /** Values of an atomic type, or of a union of those, between white space. */
  public record ListOf(TypeId item) implements Variety {}

  /**
   * A value of the first member that accepts it. Nested unions are flattened.
   *
   * @param standIns the types that xsi:type may name in its place, with those derived from them. In
   *     1.0 they are the members. In 1.1 nested unions count too, and nothing does below a union
   *     that has facets.
   */
  public record Union(List<TypeId> members, List<TypeId> standIns) implements Variety {}
}
