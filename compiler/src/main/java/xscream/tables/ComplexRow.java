package xscream.tables;

import java.util.List;
import java.util.Optional;
import xscream.binding.Field;
import xscream.binding.Struct;
import xscream.schema.TypeId;
import xscream.schema.Wildcard;
import xscream.xpath.Program;

/**
 * A complex type.
 *
 * @param value the type of its simple content
 * @param model its children
 * @param struct its own, or the one that it shares with its base
 * @param embedsBase whether that starts with its base's struct, or is the same
 * @param slots the fields that it uses: attributes first, then in document order
 */
public record ComplexRow(
    boolean isAbstract,
    Optional<TypeId> value,
    Optional<ModelRow> model,
    List<AttributeRow> attributes,
    Optional<Wildcard> attributeWildcard,
    Struct struct,
    boolean embedsBase,
    List<Slot> slots,
    List<Program> assertions)
    implements TypeRow.Body {
  /**
   * A field, and how it appears in JSON.
   *
   * @param owner the type whose struct declares it
   * @param inOrder whether it goes under "#items"
   * @param qualified whether its key needs its namespace
   */
  public record Slot(TypeId owner, Field field, boolean inOrder, boolean qualified) {}
}
