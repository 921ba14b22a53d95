package xscream.schema;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * An element declaration. Types that inherit it, or refer to its group, share it.
 *
 * @param blocked derivations that xsi:type may not use here, without those that its type blocks
 * @param substitutes the other elements that may stand in its place: transitive, and neither
 *     abstract nor blocked
 * @param alternatives the first whose test holds gives the type, and else it is the declared one
 */
public record Element(
    ElementId id,
    Name name,
    Origin origin,
    boolean global,
    TypeId type,
    boolean isAbstract,
    boolean nillable,
    Set<Derivation> blocked,
    Optional<ValueConstraint> constraint,
    List<ElementId> substitutes,
    List<IdentityConstraint> identityConstraints,
    List<TypeAlternative> alternatives) {}
