package xscream.schema;

import java.util.Optional;

/** A type definition. */
public sealed interface Type permits SimpleType, ComplexType {
  TypeId id();

  /** Empty for an anonymous type, and for one that a redefinition has replaced. */
  Optional<Name> name();

  Origin origin();

  /** The base type. That of xs:anyType is itself. */
  TypeId base();

  Derivation derivation();
}
