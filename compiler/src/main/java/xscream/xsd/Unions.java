package xscream.xsd;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import xscream.schema.Facets;
import xscream.schema.Origin;
import xscream.schema.SchemaException;
import xscream.schema.SimpleType;
import xscream.schema.TypeId;
import xscream.schema.XsdVersion;

/**
 * Flattens unions. In XSD 1.1 a member may be a union with facets of its own. Each of its members
 * then gets a made-up restriction with those facets.
 */
final class Unions {
  private final Components components;
  private final int firstId;
  private final List<SimpleType> madeUp = new ArrayList<>();

  Unions(Components components, int firstId) {
    this.components = components;
    this.firstId = firstId;
  }

  List<SimpleType> madeUp() {
    return madeUp;
  }

  /** {@code types} finds the members of a member. */
  SimpleType.Union of(List<SimpleType> members, Node node, Function<TypeId, SimpleType> types) {
    refuseLostFacets(node);
    List<TypeId> flat = new ArrayList<>();
    List<TypeId> standIns = new ArrayList<>();
    for (SimpleType member : members) {
      standIns.add(member.id());
      if (member.variety() instanceof SimpleType.Union inner) {
        standIns.addAll(inner.standIns());
        for (TypeId id : inner.members()) {
          SimpleType basic =
              id.index() < firstId ? types.apply(id) : madeUp.get(id.index() - firstId);
          flat.add(hasFacets(member.facets()) ? narrow(basic, member, flat.size() + 1) : id);
        }
      } else {
        flat.add(member.id());
      }
    }
    return new SimpleType.Union(List.copyOf(flat), List.copyOf(standIns));
  }

  /**
   * The variety of a restriction. In 1.1 no member may stand in for a union, and so escape its
   * facets.
   */
  SimpleType.Variety restrict(SimpleType.Variety base, Facets facets) {
    return components.version() == XsdVersion.V1_1
            && base instanceof SimpleType.Union union
            && hasFacets(facets)
        ? new SimpleType.Union(union.members(), List.of())
        : base;
  }

  private static boolean hasFacets(Facets ofUnion) {
    return !ofUnion.patterns().isEmpty()
        || ofUnion.enumeration().isPresent()
        || !ofUnion.assertions().isEmpty();
  }

  /** Xerces flattens an anonymous member, and keeps nothing of it. */
  private void refuseLostFacets(Node simpleType) {
    if (components.version() == XsdVersion.V1_0) {
      return;
    }
    for (Node member :
        simpleType.children("union").flatMap(union -> union.children("simpleType")).toList()) {
      if (!components.isSource(member) && member.subtree().stream().anyMatch(this::isLostFacet)) {
        throw new SchemaException(
            member.location(),
            "an anonymous restriction of a union is not supported as a member of a union; give it a name");
      }
    }
  }

  private boolean isLostFacet(Node node) {
    return Set.of("pattern", "enumeration", "assertion").contains(node.kind())
        && node.parent().flatMap(Node::parent).filter(components::isSource).isEmpty();
  }

  private TypeId narrow(SimpleType member, SimpleType union, int number) {
    Facets own = member.facets();
    Facets added = union.facets();
    Facets facets =
        new Facets(
            own.whiteSpace(),
            own.minLength(),
            own.maxLength(),
            Stream.concat(own.patterns().stream(), added.patterns().stream()).toList(),
            added.enumeration().or(own::enumeration),
            own.min(),
            own.max(),
            own.totalDigits(),
            own.fractionDigits(),
            own.explicitTimezone(),
            Stream.concat(own.assertions().stream(), added.assertions().stream()).toList());
    Origin outer = union.origin();
    List<String> path = Stream.concat(outer.path().stream(), Stream.of("member" + number)).toList();
    TypeId id = new TypeId(firstId + madeUp.size());
    madeUp.add(
        new SimpleType(
            id,
            Optional.empty(),
            new Origin(outer.namespace(), path, outer.location(), ""),
            member.id(),
            member.variety(),
            facets));
    return id;
  }
}
