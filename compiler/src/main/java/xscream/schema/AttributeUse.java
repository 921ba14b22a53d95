package xscream.schema;

import java.util.Optional;

/**
 * An attribute of a complex type.
 *
 * @param constraint the use's own, or else the declaration's
 * @param inheritable whether the type alternatives of descendants see it
 */
public record AttributeUse(
    Attribute attribute,
    boolean required,
    Optional<ValueConstraint> constraint,
    boolean inheritable) {}
