package xscream.xsd;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import xscream.schema.Builtin;
import xscream.schema.ComplexType;
import xscream.schema.Derivation;
import xscream.schema.Facets;
import xscream.schema.Facets.Bound;
import xscream.schema.Facets.WhiteSpace;
import xscream.schema.Literal;
import xscream.schema.Location;
import xscream.schema.Name;
import xscream.schema.Origin;
import xscream.schema.Particle;
import xscream.schema.Schema;
import xscream.schema.SimpleType;
import xscream.schema.Term;
import xscream.schema.Type;
import xscream.schema.TypeId;
import xscream.schema.Wildcard;
import xscream.schema.XsdVersion;

/**
 * The types that every schema starts with: xs:anyType, each {@link Builtin} of 1.0, and three
 * lists. Those of 1.1 follow, so that a type has the same id in both versions.
 */
final class BuiltinTypes {
  private static final List<Builtin> LIST_ITEMS =
      List.of(Builtin.NMTOKEN, Builtin.IDREF, Builtin.ENTITY);
  private static final List<Type> ALL = all();
  private static final Map<Name, TypeId> IDS =
      ALL.stream().collect(Collectors.toMap(type -> type.name().orElseThrow(), Type::id));

  private BuiltinTypes() {}

  static List<Type> of(XsdVersion version) {
    return version == XsdVersion.V1_1 ? ALL : ALL.subList(0, id(Builtin.ANY_ATOMIC_TYPE).index());
  }

  static Optional<TypeId> find(Name name, XsdVersion version) {
    return Optional.ofNullable(IDS.get(name)).filter(id -> id.index() < of(version).size());
  }

  private static List<Type> all() {
    List<Type> types = new ArrayList<>(List.of(anyType()));
    types.addAll(atomics(XsdVersion.V1_0));
    for (Builtin item : LIST_ITEMS) {
      types.add(list(new TypeId(types.size()), item));
    }
    types.addAll(atomics(XsdVersion.V1_1));
    types.add(error(new TypeId(types.size())));
    return List.copyOf(types);
  }

  private static List<SimpleType> atomics(XsdVersion since) {
    return Stream.of(Builtin.values())
        .filter(builtin -> builtin.since() == since)
        .map(BuiltinTypes::atomic)
        .toList();
  }

  private static TypeId id(Builtin builtin) {
    int lists = builtin.since() == XsdVersion.V1_0 ? 0 : LIST_ITEMS.size();
    return new TypeId(1 + lists + List.of(Builtin.values()).indexOf(builtin));
  }

  private static Optional<Name> name(String local) {
    return Optional.of(new Name(Name.XSD, local));
  }

  private static Origin origin(String local) {
    return new Origin(Name.XSD, List.of(local), Location.BUILT_IN, "");
  }

  private static ComplexType anyType() {
    Wildcard anything = new Wildcard(true, List.of(), Wildcard.Process.LAX);
    Particle children = new Particle(0, Particle.UNBOUNDED, anything, Location.BUILT_IN);
    Term sequence = new Term.Group(Term.Compositor.SEQUENCE, List.of(children), Optional.empty());
    return new ComplexType(
        Schema.ANY_TYPE,
        name("anyType"),
        origin("anyType"),
        Schema.ANY_TYPE,
        Derivation.RESTRICTION,
        false,
        Set.of(),
        List.of(),
        Optional.of(anything),
        new ComplexType.Children(
            new Particle(1, 1, sequence, Location.BUILT_IN), true, Optional.empty()),
        List.of());
  }

  /** A union of nothing, which no value fits. */
  private static SimpleType error(TypeId id) {
    return new SimpleType(
        id,
        name("error"),
        origin("error"),
        Schema.ANY_SIMPLE_TYPE,
        new SimpleType.Union(List.of(), List.of()),
        facets(WhiteSpace.PRESERVE));
  }

  private static SimpleType atomic(Builtin builtin) {
    String local = builtin.localName();
    Facets facets =
        new Facets(
            whiteSpace(builtin),
            OptionalLong.empty(),
            OptionalLong.empty(),
            patterns(builtin),
            Optional.empty(),
            min(builtin),
            max(builtin),
            OptionalInt.empty(),
            OptionalInt.empty(),
            builtin == Builtin.DATE_TIME_STAMP
                ? Facets.ExplicitTimezone.REQUIRED
                : Facets.ExplicitTimezone.OPTIONAL,
            List.of());
    SimpleType.Variety variety = new SimpleType.Atomic(builtin);
    return new SimpleType(id(builtin), name(local), origin(local), base(builtin), variety, facets);
  }

  private static SimpleType list(TypeId id, Builtin item) {
    String local = item == Builtin.ENTITY ? "ENTITIES" : item.localName() + "S";
    Facets facets = facets(WhiteSpace.COLLAPSE, OptionalLong.of(1));
    SimpleType.Variety variety = new SimpleType.ListOf(id(item));
    return new SimpleType(id, name(local), origin(local), Schema.ANY_SIMPLE_TYPE, variety, facets);
  }

  /** Each type is listed after its base, so the last ancestor in the list is the nearest. */
  private static TypeId base(Builtin builtin) {
    TypeId base = builtin == Builtin.ANY_SIMPLE_TYPE ? Schema.ANY_TYPE : Schema.ANY_SIMPLE_TYPE;
    for (Builtin other : Builtin.values()) {
      if (other != builtin && builtin.isA(other)) {
        base = id(other);
      }
    }
    return base;
  }

  /** The facets of a type that restricts nothing. */
  static Facets facets(WhiteSpace whiteSpace) {
    return facets(whiteSpace, OptionalLong.empty());
  }

  private static Facets facets(WhiteSpace whiteSpace, OptionalLong minLength) {
    return new Facets(
        whiteSpace,
        minLength,
        OptionalLong.empty(),
        List.of(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        OptionalInt.empty(),
        OptionalInt.empty(),
        Facets.ExplicitTimezone.OPTIONAL,
        List.of());
  }

  /** The specification defines the two kinds of duration by patterns. */
  private static List<Literal> patterns(Builtin builtin) {
    return switch (builtin) {
      case DAY_TIME_DURATION -> List.of(literal("-?P([0-9]+D)?(T.*)?"));
      case YEAR_MONTH_DURATION -> List.of(literal("-?P([0-9]+Y)?([0-9]+M)?"));
      default -> List.of();
    };
  }

  private static Literal literal(String text) {
    return new Literal(text, Map.of(), Location.BUILT_IN);
  }

  private static WhiteSpace whiteSpace(Builtin builtin) {
    return switch (builtin) {
      case ANY_SIMPLE_TYPE, ANY_ATOMIC_TYPE, STRING -> WhiteSpace.PRESERVE;
      case NORMALIZED_STRING -> WhiteSpace.REPLACE;
      default -> WhiteSpace.COLLAPSE;
    };
  }

  private static Optional<Bound> min(Builtin builtin) {
    return switch (builtin) {
      case LONG -> bound(Long.MIN_VALUE);
      case INT -> bound(Integer.MIN_VALUE);
      case SHORT -> bound(Short.MIN_VALUE);
      case BYTE -> bound(Byte.MIN_VALUE);
      case POSITIVE_INTEGER -> bound(1);
      default -> builtin.isA(Builtin.NON_NEGATIVE_INTEGER) ? bound(0) : Optional.empty();
    };
  }

  private static Optional<Bound> max(Builtin builtin) {
    return switch (builtin) {
      case NON_POSITIVE_INTEGER -> bound(0);
      case NEGATIVE_INTEGER -> bound(-1);
      case LONG -> bound(Long.MAX_VALUE);
      case INT -> bound(Integer.MAX_VALUE);
      case SHORT -> bound(Short.MAX_VALUE);
      case BYTE -> bound(Byte.MAX_VALUE);
      case UNSIGNED_LONG -> bound(BigInteger.TWO.pow(64).subtract(BigInteger.ONE));
      case UNSIGNED_INT -> bound(0xFFFF_FFFFL);
      case UNSIGNED_SHORT -> bound(0xFFFF);
      case UNSIGNED_BYTE -> bound(0xFF);
      default -> Optional.empty();
    };
  }

  private static Optional<Bound> bound(Number value) {
    return Optional.of(new Bound(literal(value.toString()), true));
  }
}
