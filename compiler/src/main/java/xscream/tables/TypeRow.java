package xscream.tables;

import java.util.Optional;
import xscream.schema.Derivation;
import xscream.schema.Name;
import xscream.schema.TypeId;

/**
 * A type.
 *
 * @param name empty if it is anonymous
 */
public record TypeRow(
    TypeId id, Optional<Name> name, TypeId base, Derivation derivation, Body body) {
  /** What only one sort of type has. */
  public sealed interface Body permits SimpleRow, ComplexRow, BuiltIn {}

  /** A simple type of XML Schema itself, which the runtime knows by its name. */
  public record BuiltIn() implements Body {}
}
