package xscream.binding;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import xscream.schema.ComplexType;
import xscream.schema.SimpleType;
import xscream.schema.TypeId;

/**
 * Where structs keep the handle of their extras: what a document holds and the fields cannot say.
 * The first base of a struct has one, for the element's own tag. So does every other struct or item
 * that has a simple value.
 */
public final class Extras {
  private static final String MEMBER = "private_extras";
  private final Binding binding;

  public Extras(Binding binding) {
    this.binding = binding;
  }

  /** Whether the field holds a simple value in place, whose extras its container keeps. */
  public boolean isValue(Field field) {
    return field.form() == Field.Form.INLINE
        && binding.schema().type(field.type()) instanceof SimpleType;
  }

  /** The last member of a struct, if it has a handle of its own. */
  public Optional<String> ofStruct(Struct struct) {
    boolean needed =
        struct.base().isEmpty()
            || struct.fields().stream().anyMatch(field -> isValue(field) && !isInItem(field));
    return needed ? Optional.of(freeName(struct.fields())) : Optional.empty();
  }

  /** The last member of an array's items, given the fields that share them. */
  public Optional<String> ofItem(List<Field> fields) {
    return fields.stream().anyMatch(this::isValue)
        ? Optional.of(freeName(fields))
        : Optional.empty();
  }

  /** The member that keeps a value's extras: of its item if it has one, or else of its struct. */
  public String ofValue(TypeId owner, Field field) {
    Struct struct = structOf(owner);
    return freeName(
        struct.fields().stream()
            .filter(other -> !isInItem(field) || other.array().equals(field.array()))
            .toList());
  }

  /** The members that lead from a type's struct to the handle for its element's own tag. */
  public String ofTag(ComplexType type) {
    List<String> path = new ArrayList<>();
    Struct struct = binding.structs().layout(type).struct();
    while (struct.base().isPresent()) {
      path.add(struct.base().get().member());
      struct = structOf(struct.base().get().type());
    }
    path.add(freeName(struct.fields()));
    return String.join(".", path);
  }

  private Struct structOf(TypeId type) {
    return binding.structs().layout((ComplexType) binding.schema().type(type)).struct();
  }

  private static boolean isInItem(Field field) {
    return field.array().flatMap(Field.Array::itemType).isPresent();
  }

  /** A schema's own names come first, since programs use them. */
  private static String freeName(List<Field> fields) {
    Set<String> taken =
        fields.stream()
            .flatMap(
                field ->
                    Stream.concat(
                        Stream.of(field.member()), field.array().map(Field.Array::member).stream()))
            .filter(name -> name.startsWith(MEMBER))
            .collect(Collectors.toSet());
    String name = MEMBER;
    while (taken.contains(name)) {
      name += "_";
    }
    return name;
  }
}
