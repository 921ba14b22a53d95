package xscream.tables;

import java.util.List;
import java.util.Optional;
import xscream.binding.Representation;
import xscream.schema.Facets;
import xscream.schema.TypeId;
import xscream.xpath.Program;

/**
 * A simple type.
 *
 * @param label for messages: the built-in type that it restricts, or what it is
 * @param form how a struct holds it; an enumeration's names have passed all facets
 * @param item of a list
 * @param members of a union, even one whose form is an enumeration
 * @param standIns in XSD 1.1, as {@link xscream.schema.Schema#standIns} gives them
 */
public record SimpleRow(
    String label,
    ValueKind kind,
    Representation form,
    Facets.WhiteSpace whiteSpace,
    Syntax syntax,
    Optional<TypeId> item,
    List<TypeId> members,
    List<TypeId> standIns,
    Facets.ExplicitTimezone timezone,
    FacetRow facets,
    List<Program> assertions)
    implements TypeRow.Body {
  /** What a built-in type asks of its text, beyond its kind. Images store these by their order. */
  public enum Syntax {
    FREE,
    INTEGER,
    LANGUAGE,
    NMTOKEN,
    NAME,
    NCNAME,
    ID,
    IDREF,
    ENTITY
  }
}
