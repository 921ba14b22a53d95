package xscream.schema;

import java.util.Optional;

/** An attribute declaration. Every use of one declaration holds an equal record. */
public record Attribute(
    Name name,
    Origin origin,
    TypeId type,
    Optional<ValueConstraint> constraint,
    boolean inheritable) {}
