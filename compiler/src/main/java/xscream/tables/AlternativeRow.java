package xscream.tables;

import java.util.List;
import java.util.Optional;
import xscream.schema.Derivation;
import xscream.schema.TypeId;
import xscream.xpath.Program;

/**
 * A type alternative.
 *
 * @param type empty for xs:error
 * @param blocked by the element, or by that type
 */
public record AlternativeRow(Program test, Optional<TypeId> type, List<Derivation> blocked) {}
