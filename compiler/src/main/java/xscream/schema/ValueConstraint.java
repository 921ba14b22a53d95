package xscream.schema;

/** A default or fixed value. */
public record ValueConstraint(Literal value, boolean fixed) {}
