package xscream.tables;

import java.util.Optional;
import xscream.binding.Declaration;
import xscream.schema.TypeId;

/**
 * An attribute of a type, or a global one.
 *
 * @param inherited whether it is inheritable, and some alternative may read it
 * @param slot of its type; 0 for a global one
 * @param source its file and line
 */
public record AttributeRow(
    Declaration declaration,
    TypeId type,
    Optional<ConstantRow> constraint,
    boolean fixed,
    boolean required,
    boolean inherited,
    int slot,
    Optional<String> source) {}
