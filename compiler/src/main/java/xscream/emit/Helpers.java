package xscream.emit;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import xscream.binding.Binding;
import xscream.binding.Field;
import xscream.binding.StructDefaults;
import xscream.binding.Symbols;
import xscream.schema.ComplexType;
import xscream.schema.TypeId;

/** The functions and macros that NAME.h has for its structs. */
final class Helpers {
  private final Binding binding;
  private final Symbols symbols;
  private final Tables tables;
  private final StructDefaults defaults;

  /** What header.stg spells. */
  record Model(List<Functions> functions, List<Reach> reaches, List<Defaults> defaults) {}

  /** The functions of a complex type. */
  record Functions(
      String type, int row, String cast, String any, String edit, String make, String initial) {}

  /** A macro for the address of a member, which the path leads to. */
  record Reach(String name, String path) {}

  /** A struct that has defaults, and 1 + the row of the type that gives them. */
  record Defaults(String struct, int number) {}

  Helpers(Binding binding, Tables tables) {
    this.binding = binding;
    this.symbols = binding.symbols();
    this.tables = tables;
    this.defaults = new StructDefaults(binding);
  }

  Model model(List<ComplexType> types) {
    return new Model(
        types.stream().map(this::functions).toList(),
        types.stream().flatMap(this::reaches).toList(),
        types.stream().filter(this::ownsStruct).flatMap(type -> defaults(type).stream()).toList());
  }

  boolean ownsStruct(ComplexType type) {
    return binding.structs().layout(type).struct().owner().id().equals(type.id());
  }

  /** For the owner of a struct. */
  Optional<Defaults> defaults(ComplexType owner) {
    return defaults
        .sourceFor(owner)
        .map(source -> new Defaults(symbols.type(owner.id()), 1 + tables.typeRow(source)));
  }

  private Functions functions(ComplexType type) {
    return new Functions(
        symbols.type(type.id()),
        tables.typeRow(type.id()),
        symbols.cast(type.id()),
        symbols.derived(type, "any"),
        symbols.derived(type, "edit"),
        symbols.derived(type, "new"),
        symbols.derived(type, "default"));
  }

  /** A value has its macro even where it is not inherited, as it may be in another version. */
  private Stream<Reach> reaches(ComplexType type) {
    TypeId id = type.id();
    return binding.structs().layout(type).slots().stream()
        .filter(slot -> !slot.owner().equals(id) || slot.field().role() == Field.Role.VALUE)
        .flatMap(
            slot -> members(slot.field()).map(member -> new Reach(member, slot.pathTo(member))))
        .distinct()
        .map(reach -> new Reach(symbols.helper(id, reach.name()), reach.path()));
  }

  private static Stream<String> members(Field field) {
    return field.array().isPresent()
        ? Stream.of(field.array().get().member())
        : Stream.of(field.has(), field.nil(), Optional.of(field.member()))
            .flatMap(Optional::stream);
  }
}
