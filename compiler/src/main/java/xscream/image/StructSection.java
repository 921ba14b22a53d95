package xscream.image;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import xscream.binding.Field;
import xscream.schema.TypeId;
import xscream.tables.ComplexRow;
import xscream.tables.TypeRow;

/** The structs of an image as their fields, without offsets, and the slots of its types. */
final class StructSection {
  private static final List<Field.Role> ROLES =
      List.of(
          Field.Role.ATTRIBUTE,
          Field.Role.ANY_ATTRIBUTES,
          Field.Role.VALUE,
          Field.Role.TEXT,
          Field.Role.ELEMENT);
  private static final List<Field.Form> FORMS =
      List.of(Field.Form.INLINE, Field.Form.POINTER, Field.Form.ANY);

  private static final int OF_ITS_OWN = 0;
  private static final int EMBEDS_BASE = 1;
  private static final int OF_BASE = 2;

  private static final int SINGLE = 0;
  private static final int FIRST_OF_ARRAY = 1;
  private static final int FIRST_OF_TAGGED_ARRAY = 2;
  private static final int NEXT_OF_TAGGED_ARRAY = 3;

  private final ImageBytes out;
  private final Numbering numbers;

  StructSection(ImageBytes out, Numbering numbers) {
    this.out = out;
    this.numbers = numbers;
  }

  void struct(TypeId id, ComplexRow type) {
    if (!ownsStruct(id, type)) {
      out.number(OF_BASE);
      return;
    }
    out.number(type.embedsBase() ? EMBEDS_BASE : OF_ITS_OWN);
    Set<Field.Array> begun = new HashSet<>();
    out.list(type.struct().fields(), field -> field(field, place(field, begun)));
  }

  /** Says of each field that the type could use whether it does, and how JSON shows it. */
  void slots(TypeRow row, ComplexRow type) {
    Stream<Field> inherited =
        type.embedsBase()
            ? ((ComplexRow) numbers.row(row.base()).body())
                .slots().stream().map(ComplexRow.Slot::field)
            : Stream.empty();
    Stream<Field> own =
        ownsStruct(row.id(), type) ? type.struct().fields().stream() : Stream.empty();
    List<Field> possible =
        Stream.concat(inherited, own).sorted(Comparator.comparing(Field::section)).toList();
    Deque<ComplexRow.Slot> used = new ArrayDeque<>(type.slots());
    for (Field field : possible) {
      if (!used.isEmpty() && used.element().field().equals(field)) {
        ComplexRow.Slot slot = used.remove();
        out.flags(true, slot.inOrder(), slot.qualified());
      } else {
        out.flags(false);
      }
    }
  }

  private static boolean ownsStruct(TypeId id, ComplexRow type) {
    return type.struct().owner().id().equals(id);
  }

  private static int place(Field field, Set<Field.Array> begun) {
    if (field.array().isEmpty()) {
      return SINGLE;
    }
    if (!field.array().get().tagged()) {
      return FIRST_OF_ARRAY;
    }
    return begun.add(field.array().get()) ? FIRST_OF_TAGGED_ARRAY : NEXT_OF_TAGGED_ARRAY;
  }

  private void field(Field field, int place) {
    out.code(field.role(), ROLES);
    switch (field.role()) {
      case ATTRIBUTE -> {
        out.number(numbers.of(field.declaration().orElseThrow()));
        out.number(numbers.of(field.type()));
        out.flags(field.has().isPresent());
      }
      case ANY_ATTRIBUTES -> {}
      case VALUE -> out.number(numbers.of(field.type()));
      case TEXT -> out.number(place);
      case ELEMENT -> {
        out.number(numbers.of(field.declaration().orElseThrow()) + 1L);
        out.code(field.form(), FORMS);
        out.number(numbers.of(field.type()));
        out.number(place);
        out.flags(
            field.has().isPresent(),
            field.nil().isPresent(),
            field.rank().isPresent(),
            field.isOpen());
      }
    }
  }
}
