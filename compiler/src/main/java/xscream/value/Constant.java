package xscream.value;

import xscream.schema.TypeId;

/**
 * A literal of the schema, read as a value of some simple type.
 *
 * @param text the literal after the white space rule of {@code type}
 * @param type the atomic or list type that took it: for a union, the member
 * @param member for a union, that member's place from 1; else 0
 */
public record Constant(String text, TypeId type, int member, Value value) {}
