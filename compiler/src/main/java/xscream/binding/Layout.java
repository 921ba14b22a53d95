package xscream.binding;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import xscream.schema.TypeId;

/**
 * Where the parts of a complex type go.
 *
 * @param struct its own, or the one that it shares with its base
 * @param embedsBase whether that starts with its base's struct, or is the same
 * @param slots the fields that it uses, its bases' too: attributes first, then in document order
 * @param stateSlots for each state of its content model, the slot of the particle; 0 for the start
 * @param attributeSlots for each of its attributes, the slot
 */
public record Layout(
    Struct struct,
    boolean embedsBase,
    List<Slot> slots,
    List<Integer> stateSlots,
    List<Integer> attributeSlots) {

  /**
   * A field of the struct, or of one embedded at its start.
   *
   * @param owner the type whose struct declares the field
   * @param path the members that lead from the layout's struct to that one
   */
  public record Slot(TypeId owner, List<String> path, Field field) {
    /** The way from the layout's struct to a member that belongs to the field. */
    public String pathTo(String member) {
      return String.join(".", Stream.concat(path.stream(), Stream.of(member)).toList());
    }

    Slot within(String member) {
      return new Slot(owner, Stream.concat(Stream.of(member), path.stream()).toList(), field);
    }
  }

  /** Takes the slots in any order that keeps the content's. */
  static Layout of(
      Struct struct,
      boolean embedsBase,
      List<Slot> slots,
      List<Slot> ofPositions,
      List<Slot> ofAttributes) {
    List<Slot> sorted =
        slots.stream().sorted(Comparator.comparing(slot -> slot.field().section())).toList();
    Map<Slot, Integer> numbers = new HashMap<>();
    sorted.forEach(slot -> numbers.put(slot, numbers.size()));
    List<Integer> states =
        Stream.concat(Stream.of(0), ofPositions.stream().map(numbers::get)).toList();
    return new Layout(
        struct, embedsBase, sorted, states, ofAttributes.stream().map(numbers::get).toList());
  }

  public Slot ofState(int state) {
    return slots.get(stateSlots.get(state));
  }

  public Slot ofAttribute(int index) {
    return slots.get(attributeSlots.get(index));
  }

  public Optional<Slot> openContent() {
    return slots.stream().filter(slot -> slot.field().isOpen()).findFirst();
  }

  /** The first slot with this role. */
  public Optional<Slot> find(Field.Role role) {
    return slots.stream().filter(slot -> slot.field().role() == role).findFirst();
  }
}
