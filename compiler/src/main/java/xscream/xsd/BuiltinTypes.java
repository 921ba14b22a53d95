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

/** The types that every schema starts with: xs:anyType, each {@link Builtin}, and three lists. */
final class BuiltinTypes {
  static final List<Type> ALL = all();

  private static final Map<Name, TypeId> IDS =
      ALL.stream().collect(Collectors.toMap(type -> type.name().orElseThrow(), Type::id));

  private BuiltinTypes() {}

  static Optional<TypeId> find(Name name) {
    return Optional.ofNullable(IDS.get(name));
  }

  private static List<Type> all() {
    List<Type> types = new ArrayList<>(List.of(anyType()));
    for (Builtin builtin : Builtin.values()) {
      types.add(atomic(builtin));
    }
    for (Builtin item : List.of(Builtin.NMTOKEN, Builtin.IDREF, Builtin.ENTITY)) {
      types.add(list(new TypeId(types.size()), item));
    }
    return List.copyOf(types);
  }

  private static TypeId id(Builtin builtin) {
    return new TypeId(1 + List.of(Builtin.values()).indexOf(builtin));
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
        new ComplexType.Children(new Particle(1, 1, sequence, Location.BUILT_IN), true));
  }

  private static SimpleType atomic(Builtin builtin) {
    String local = builtin.localName();
    Facets facets = facets(whiteSpace(builtin), OptionalLong.empty(), min(builtin), max(builtin));
    SimpleType.Variety variety = new SimpleType.Atomic(builtin);
    return new SimpleType(id(builtin), name(local), origin(local), base(builtin), variety, facets);
  }

  private static SimpleType list(TypeId id, Builtin item) {
    String local = item == Builtin.ENTITY ? "ENTITIES" : item.localName() + "S";
    Facets facets =
        facets(WhiteSpace.COLLAPSE, OptionalLong.of(1), Optional.empty(), Optional.empty());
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
    return facets(whiteSpace, OptionalLong.empty(), Optional.empty(), Optional.empty());
  }

  private static Facets facets(
      WhiteSpace whiteSpace, OptionalLong minLength, Optional<Bound> min, Optional<Bound> max) {
    return new Facets(
        whiteSpace,
        minLength,
        OptionalLong.empty(),
        List.of(),
        Optional.empty(),
        min,
        max,
        OptionalInt.empty(),
        OptionalInt.empty());
  }

  private static WhiteSpace whiteSpace(Builtin builtin) {
    return switch (builtin) {
      case ANY_SIMPLE_TYPE, STRING -> WhiteSpace.PRESERVE;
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
    return Optional.of(new Bound(new Literal(value.toString(), Map.of(), Location.BUILT_IN), true));
  }
}
