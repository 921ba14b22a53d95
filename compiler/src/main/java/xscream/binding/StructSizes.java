package xscream.binding;

import java.util.HashMap;
import java.util.Map;
import xscream.schema.ComplexType;
import xscream.schema.Schema;
import xscream.schema.SchemaException;
import xscream.schema.TypeId;

/** Refuses a struct that embeds so many others that its offsets would not fit the tables. */
final class StructSizes {
  private static final long MOST_FIELDS = 1_000_000;

  private final Structs structs;
  private final Map<TypeId, Long> fieldCounts = new HashMap<>();

  private StructSizes(Structs structs) {
    this.structs = structs;
  }

  static void check(Structs structs) {
    StructSizes sizes = new StructSizes(structs);
    structs.scope().complexTypes().forEach(sizes::fieldCount);
  }

  private long fieldCount(ComplexType type) {
    Long known = fieldCounts.get(type.id());
    if (known != null) {
      return known;
    }
    long count = 0;
    for (Layout.Slot slot : structs.layout(type).slots()) {
      count += fieldCount(slot.field());
    }
    if (count > MOST_FIELDS) {
      throw new SchemaException(
          type.origin().location(),
          "the struct of '%s' needs more than %d fields, with those of its required children"
              .formatted(String.join("/", type.origin().path()), MOST_FIELDS));
    }
    fieldCounts.put(type.id(), count);
    return count;
  }

  private long fieldCount(Field field) {
    boolean embedded =
        field.form() == Field.Form.INLINE
            && field.array().isEmpty()
            && !field.type().equals(Schema.ANY_TYPE);
    return embedded && structs.scope().schema().type(field.type()) instanceof ComplexType child
        ? 1 + fieldCount(child)
        : 1;
  }
}
