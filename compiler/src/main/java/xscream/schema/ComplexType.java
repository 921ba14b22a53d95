package xscream.schema;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A complex type, with all that it inherits folded in.
 *
 * @param blocked derivations that may not stand in for it through xsi:type
 * @param attributes its base's first, then its own in the schema's order; none is prohibited
 * @param assertions its base's first. Those on simple content are facets of that content's type.
 */
public record ComplexType(
    TypeId id,
    Optional<Name> name,
    Origin origin,
    TypeId base,
    Derivation derivation,
    boolean isAbstract,
    Set<Derivation> blocked,
    List<AttributeUse> attributes,
    Optional<Wildcard> attributeWildcard,
    Content content,
    List<XpathExpression> assertions)
    implements Type {

  /** What may stand between the tags. */
  public sealed interface Content {}

  /** Nothing, not even white space. */
  public record Empty() implements Content {}

  /** One simple value. */
  public record Simple(TypeId type) implements Content {}

  /**
   * Child elements. An extension that adds to a base's children is a sequence of two: the base's
   * particle, then its own; or else one xs:all of both's members. Particles with maxOccurs="0" are
   * gone.
   */
  public record Children(Particle particle, boolean mixed, Optional<OpenContent> open)
      implements Content {}
}
