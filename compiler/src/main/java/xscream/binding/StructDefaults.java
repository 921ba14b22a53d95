package xscream.binding;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import xscream.schema.ComplexType;
import xscream.schema.TypeId;

/** Says which type gives a new struct its defaults, where only its C type is known. */
public final class StructDefaults {
  private final Binding binding;
  private final Map<TypeId, Boolean> known = new HashMap<>();

  /** By the owner of a struct, the types that fields and roots have for it. */
  private final Map<TypeId, Set<TypeId>> uses;

  public StructDefaults(Binding binding) {
    this.binding = binding;
    this.uses =
        binding.scope().elements().stream()
            .filter(element -> !binding.scope().isPolymorphic(element.type()))
            .flatMap(element -> complex(element.type()).stream())
            .collect(
                Collectors.groupingBy(
                    type -> binding.structs().layout(type).struct().owner().id(),
                    Collectors.mapping(ComplexType::id, Collectors.toSet())));
  }

  /**
   * The one restriction that uses the struct, or else the struct's owner. Empty if that type has no
   * defaults.
   */
  public Optional<TypeId> sourceFor(ComplexType owner) {
    List<TypeId> users = List.copyOf(uses.getOrDefault(owner.id(), Set.of()));
    return Optional.of(users.size() == 1 ? users.get(0) : owner.id()).filter(this::hasDefaults);
  }

  private Optional<ComplexType> complex(TypeId id) {
    return binding.schema().type(id) instanceof ComplexType type
        ? Optional.of(type)
        : Optional.empty();
  }

  private boolean hasDefaults(TypeId id) {
    Boolean found = known.get(id);
    if (found == null) {
      found = complex(id).filter(this::holdsDefaults).isPresent();
      known.put(id, found);
    }
    return found;
  }

  private boolean holdsDefaults(ComplexType type) {
    Stream<Field> embedded =
        binding.structs().layout(type).slots().stream()
            .map(Layout.Slot::field)
            .filter(Field::isEmbedded);
    return type.attributes().stream().anyMatch(use -> use.constraint().isPresent())
        || binding.scope().children(type).stream().anyMatch(child -> child.constraint().isPresent())
        || embedded.anyMatch(field -> hasDefaults(field.type()));
  }
}
