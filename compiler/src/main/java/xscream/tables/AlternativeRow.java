package xscream.tables;

import java.util.Optional;
import xscream.schema.TypeId;
import xscream.xpath.Program;

/**
 * A type alternative.
 *
 * @param type empty for xs:error
 */
public record AlternativeRow(Program test, Optional<TypeId> type) {}
