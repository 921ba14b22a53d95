package xscream.schema;

import java.util.Optional;

/**
 * An xs:alternative.
 *
 * @param test empty for the last one of an element, if that takes all the rest
 * @param type may be xs:error, which has no valid instance
 */
public record TypeAlternative(Optional<XpathExpression> test, TypeId type) {}
