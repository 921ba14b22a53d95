package xscream.emit;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import xscream.binding.Extras;
import xscream.binding.Layout;
import xscream.binding.Representation;
import xscream.binding.Symbols;
import xscream.plan.DirectPlan;
import xscream.plan.Mode;
import xscream.plan.TableRules;
import xscream.schema.AttributeUse;
import xscream.schema.ComplexType;
import xscream.schema.Name;
import xscream.schema.TypeId;

/** The functions of one file of direct code that each read the attributes of one complex type. */
final class AttributeReaders {
  private final Context context;
  private final Readers values;
  private final Map<TypeId, Optional<Reader>> readers = new LinkedHashMap<>();

  /** What direct.stg spells. Each attribute that is read has one bit of the word "seen". */
  record Reader(
      String name,
      String struct,
      List<Read> reads,
      List<String> required,
      List<Fill> defaults,
      Optional<String> extras) {}

  record Read(
      String bit,
      String mask,
      String literal,
      String reader,
      Expr use,
      String place,
      Optional<String> has) {}

  /** A default. It is assigned from one member of its constant, or else stored by its type. */
  record Fill(
      Optional<String> bit,
      Expr use,
      Expr constant,
      Expr type,
      String place,
      Optional<String> member,
      Optional<String> cast,
      Optional<String> has) {}

  AttributeReaders(Context context, Readers values) {
    this.context = context;
    this.values = values;
  }

  /**
   * The name of the function for a type, which this file then has; empty if it would do nothing.
   */
  Optional<String> of(ComplexType type) {
    TypeId owner = DirectPlan.attributeOwner(context.binding(), type.id());
    return readers
        .computeIfAbsent(owner, id -> reader((ComplexType) context.binding().schema().type(id)))
        .map(Reader::name);
  }

  List<Reader> all() {
    return readers.values().stream().flatMap(Optional::stream).toList();
  }

  private static String bits(long bits) {
    return "0x" + Long.toHexString(bits) + "U";
  }

  private Optional<Reader> reader(ComplexType type) {
    List<Integer> readable = context.plan().direct().attributes(type);
    Layout layout = context.binding().structs().layout(type);
    List<Read> reads = new ArrayList<>();
    List<Fill> defaults = new ArrayList<>();
    List<String> required = new ArrayList<>();
    Labels bitNames = new Labels();
    for (int i = 0; i < type.attributes().size(); i++) {
      AttributeUse use = type.attributes().get(i);
      Layout.Slot slot = layout.ofAttribute(i);
      Optional<String> bit =
          readable.contains(i)
              ? Optional.of(bitNames.claim("seen_" + Symbols.word(use.attribute().name())))
              : Optional.empty();
      if (use.required()) {
        required.add(bit.orElseThrow());
      } else if (context.plan().mode() == Mode.SAX
          ? use.constraint().isPresent()
          : context.plan().direct().tables().hasNonzeroDefault(type, i)) {
        defaults.add(fill(bit, context.attribute(type, i), use, slot));
      }
      if (bit.isPresent()) {
        Name name = use.attribute().name();
        String literal =
            Quoting.string((name.namespace().isEmpty() ? " " : " xml:") + name.local() + "=\"");
        reads.add(
            new Read(
                bit.get(),
                bits(1L << i),
                literal,
                values.of(use.attribute().type()),
                context.attribute(type, i),
                place(slot),
                has(slot)));
      }
    }
    Optional<String> extras =
        context.builds() && type.attributes().stream().anyMatch(TableRules::hasDefault)
            ? Optional.of(new Extras(context.binding()).ofTag(type))
            : Optional.empty();
    return reads.isEmpty() && defaults.isEmpty() && extras.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Reader(
                context.privateName("attributes_", type),
                context.ctypes().of(type.id()),
                reads,
                required,
                defaults,
                extras));
  }

  private static String place(Layout.Slot slot) {
    return Context.member("out", slot, slot.field().member());
  }

  private Optional<String> has(Layout.Slot slot) {
    return slot.field()
        .has()
        .filter(flag -> context.builds())
        .map(flag -> Context.member("out", slot, flag));
  }

  private Fill fill(Optional<String> bit, Expr row, AttributeUse use, Layout.Slot slot) {
    TypeId type = use.attribute().type();
    Representation form = context.binding().forms().of(type);
    Optional<String> member =
        context.plan().direct().tables().isAssignable(type)
            ? Optional.of(context.ctypes().kind(type).member())
            : Optional.empty();
    boolean enumerated = form instanceof Representation.Enumeration;
    return new Fill(
        bit,
        row,
        context.defaultOf(use),
        context.simple(type),
        place(slot),
        enumerated ? Optional.of("enumerator") : member,
        enumerated || form instanceof Representation.Whole
            ? Optional.of(context.ctypes().of(type))
            : Optional.empty(),
        has(slot));
  }
}
