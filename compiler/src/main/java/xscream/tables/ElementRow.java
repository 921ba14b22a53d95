package xscream.tables;

import java.util.List;
import java.util.Optional;
import xscream.binding.Declaration;
import xscream.schema.Derivation;
import xscream.schema.ElementId;
import xscream.schema.TypeId;

/**
 * An element declaration.
 *
 * @param canonical the spelling of the constraint that xsi:type reads, if that is not its text
 * @param blocked those that its type blocks too
 * @param source its file and line
 */
public record ElementRow(
    ElementId id,
    Declaration declaration,
    TypeId type,
    Optional<ConstantRow> constraint,
    Optional<String> canonical,
    boolean fixed,
    boolean nillable,
    boolean isAbstract,
    boolean global,
    boolean root,
    List<Derivation> blocked,
    List<IdentityRow> identities,
    List<AlternativeRow> alternatives,
    Optional<String> source) {}
