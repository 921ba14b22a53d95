package xscream.binding;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import xscream.binding.Representation.Enumeration;
import xscream.binding.Representation.Enumerator;
import xscream.schema.Builtin;
import xscream.schema.Facets;
import xscream.schema.Literal;
import xscream.schema.Schema;
import xscream.schema.SimpleType;
import xscream.schema.TypeId;
import xscream.value.Constant;
import xscream.value.ValueReader;

/** Decides the form of each simple type. */
public final class Representations {
  private static final Map<Builtin, Representation> MACHINE_INTEGERS =
      Map.of(
          Builtin.BYTE, new Representation.Whole(Byte.SIZE, true),
          Builtin.SHORT, new Representation.Whole(Short.SIZE, true),
          Builtin.INT, new Representation.Whole(Integer.SIZE, true),
          Builtin.LONG, new Representation.Whole(Long.SIZE, true),
          Builtin.UNSIGNED_BYTE, new Representation.Whole(Byte.SIZE, false),
          Builtin.UNSIGNED_SHORT, new Representation.Whole(Short.SIZE, false),
          Builtin.UNSIGNED_INT, new Representation.Whole(Integer.SIZE, false),
          Builtin.UNSIGNED_LONG, new Representation.Whole(Long.SIZE, false));

  private final Schema schema;
  private final ValueReader values;
  private final Map<TypeId, Representation> known = new HashMap<>();

  Representations(Schema schema, ValueReader values) {
    this.schema = schema;
    this.values = values;
  }

  /** A restriction that changes nothing in the form has its base's. */
  public Representation of(TypeId id) {
    Representation form = known.get(id);
    if (form == null) {
      form = decide(schema.simpleType(id));
      known.put(id, form);
    }
    return form;
  }

  /** Whether a zero in the struct is no value of the form, and so can mean "absent". */
  public boolean showsAbsence(TypeId id) {
    Representation form = of(id);
    return form instanceof Representation.Primitive primitive
        ? Set.of(Builtin.STRING, Builtin.ANY_URI).contains(primitive.builtin())
        : form instanceof Enumeration || form instanceof Representation.Alternatives;
  }

  private Representation decide(SimpleType type) {
    Optional<Representation> inherited =
        schema.type(type.base()) instanceof SimpleType base
            ? Optional.of(of(base.id()))
            : Optional.empty();
    Optional<Enumeration> enumeration = enumeration(type);
    if (enumeration.isPresent()) {
      Enumeration own = enumeration.get();
      return inherited.filter(form -> differsOnlyInOwner(own, form)).orElse(own);
    }
    if (type.variety() instanceof SimpleType.ListOf list) {
      return inherited
          .filter(Representation.Sequence.class::isInstance)
          .orElse(new Representation.Sequence(type.id(), list.item()));
    }
    if (type.variety() instanceof SimpleType.Union union) {
      return inherited
          .filter(Representation.Alternatives.class::isInstance)
          .orElse(new Representation.Alternatives(type.id(), union.members()));
    }
    return atom(type, ((SimpleType.Atomic) type.variety()).builtin());
  }

  private static boolean differsOnlyInOwner(Enumeration own, Representation other) {
    return other instanceof Enumeration base
        && own.builtin() == base.builtin()
        && own.whiteSpace() == base.whiteSpace()
        && own.values().equals(base.values());
  }

  /** A built-in machine integer keeps its width under narrower facets, so that those may change. */
  private Representation atom(SimpleType type, Builtin builtin) {
    if (MACHINE_INTEGERS.containsKey(builtin)) {
      return MACHINE_INTEGERS.get(builtin);
    }
    Representation primitive =
        new Representation.Primitive(builtin.isUntyped() ? Builtin.STRING : builtin.primitive());
    return builtin.isA(Builtin.INTEGER)
        ? IntegerRange.of(type, values).fitting().orElse(primitive)
        : primitive;
  }

  private Optional<Enumeration> enumeration(SimpleType type) {
    if (type.variety() instanceof SimpleType.Union union) {
      return unionOfEnumerations(type, union);
    }
    if (!(type.variety() instanceof SimpleType.Atomic atomic)
        || !Set.of(Builtin.STRING, Builtin.ANY_URI).contains(atomic.builtin().primitive())
        || type.facets().enumeration().isEmpty()) {
      return Optional.empty();
    }
    List<Facets.Choice> choices = type.facets().enumeration().get().choices();
    List<Constant> constants = values.enumeration(type);
    Stream<Enumerator> candidates =
        IntStream.range(0, choices.size())
            .mapToObj(i -> new Enumerator(constants.get(i).text(), choices.get(i).documentation()));
    Builtin builtin =
        Set.of(Builtin.ID, Builtin.IDREF, Builtin.ENTITY).contains(atomic.builtin())
            ? atomic.builtin()
            : atomic.builtin().primitive();
    return checked(type, builtin, type.facets().whiteSpace(), candidates);
  }

  private Optional<Enumeration> unionOfEnumerations(SimpleType type, SimpleType.Union union) {
    List<Enumeration> members =
        union.members().stream()
            .map(this::of)
            .filter(Enumeration.class::isInstance)
            .map(Enumeration.class::cast)
            .toList();
    long kinds =
        members.stream().map(form -> List.of(form.builtin(), form.whiteSpace())).distinct().count();
    boolean hasAssertions =
        union.members().stream()
            .anyMatch(member -> !schema.simpleType(member).facets().assertions().isEmpty());
    if (members.size() < union.members().size() || kinds != 1 || hasAssertions) {
      return Optional.empty();
    }
    return checked(
        type,
        members.get(0).builtin(),
        members.get(0).whiteSpace(),
        members.stream().flatMap(member -> member.values().stream()));
  }

  /**
   * Keeps the values that the type really takes, so that at run time one lookup is the whole check.
   */
  private Optional<Enumeration> checked(
      SimpleType type,
      Builtin builtin,
      Facets.WhiteSpace whiteSpace,
      Stream<Enumerator> candidates) {
    Map<String, Enumerator> kept = new LinkedHashMap<>();
    candidates
        .filter(candidate -> takesUnchanged(type, candidate.text()))
        .forEach(candidate -> kept.putIfAbsent(candidate.text(), candidate));
    return kept.isEmpty()
        ? Optional.empty()
        : Optional.of(new Enumeration(type.id(), builtin, whiteSpace, List.copyOf(kept.values())));
  }

  private boolean takesUnchanged(SimpleType type, String text) {
    Literal literal = new Literal(text, Map.of(), type.origin().location());
    return values.read(type.id(), literal).filter(read -> read.text().equals(text)).isPresent();
  }
}
