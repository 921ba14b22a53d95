package xscream.schema;

/** An index into {@link Schema#elements}. */
public record ElementId(int index) {}
