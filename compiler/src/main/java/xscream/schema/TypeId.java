package xscream.schema;

/**
 * An index into {@link Schema#types}. Ids let immutable components refer to each other in cycles.
 */
public record TypeId(int index) {}
