package xscream.schema;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * The facets in force on a simple type, its own and inherited.
 *
 * <p>Bounds and lengths include those of built-in ancestors (xs:int, xs:NMTOKENS); patterns and
 * digits do not, since {@link Builtin} implies them. The facet length sets both lengths, and any
 * length past a long is Long.MAX_VALUE.
 *
 * @param whiteSpace PRESERVE for a union, whose members each apply their own
 * @param patterns all must match: one per derivation step, its siblings joined by "|"
 * @param assertions all must hold, the base's first
 */
public record Facets(
    WhiteSpace whiteSpace,
    OptionalLong minLength,
    OptionalLong maxLength,
    List<Literal> patterns,
    Optional<Enumeration> enumeration,
    Optional<Bound> min,
    Optional<Bound> max,
    OptionalInt totalDigits,
    OptionalInt fractionDigits,
    ExplicitTimezone explicitTimezone,
    List<XpathExpression> assertions) {

  /** The facet explicitTimezone. Images store these by their order. */
  public enum ExplicitTimezone {
    OPTIONAL,
    REQUIRED,
    PROHIBITED
  }

  /** The facet whiteSpace. */
  public enum WhiteSpace {
    PRESERVE,
    REPLACE,
    COLLAPSE
  }

  /** An end of the allowed range. */
  public record Bound(Literal value, boolean inclusive) {}

  /**
   * The nearest enumeration, in the schema's order.
   *
   * @param owner the type that states it; the values are read as values of that type's base
   */
  public record Enumeration(TypeId owner, List<Choice> choices) {}

  /** One enumerated value. */
  public record Choice(Literal value, String documentation) {}
}
