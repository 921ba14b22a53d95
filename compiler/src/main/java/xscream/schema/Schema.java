package xscream.schema;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All components of a set of schema documents, in an order that depends on those documents alone.
 *
 * @param types xs:anyType, xs:anySimpleType, the other built-in types, then the schema's own
 * @param attributes the global attribute declarations
 * @param prefixes those by which the documents know their own namespaces, by namespace
 * @param documents every file that was read: schemas, WSDL documents and catalogs
 */
public record Schema(
    XsdVersion version,
    List<Type> types,
    List<Element> elements,
    List<Attribute> attributes,
    List<Name> notations,
    SortedMap<String, String> prefixes,
    List<Path> documents) {

  public static final TypeId ANY_TYPE = new TypeId(0);
  public static final TypeId ANY_SIMPLE_TYPE = new TypeId(1);

  /** The target namespaces of the schema's own components. Empty stands for none. */
  public SortedSet<String> namespaces() {
    return Stream.of(
            types.stream().map(Type::origin),
            elements.stream().map(Element::origin),
            attributes.stream().map(Attribute::origin))
        .flatMap(origins -> origins)
        .filter(origin -> !origin.location().equals(Location.BUILT_IN))
        .map(Origin::namespace)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  public Type type(TypeId id) {
    return types.get(id.index());
  }

  public SimpleType simpleType(TypeId id) {
    return (SimpleType) type(id);
  }

  /** The types that do not derive from this one, but that xsi:type may name in its place. */
  public List<TypeId> standIns(SimpleType type) {
    if (type.variety() instanceof SimpleType.Union union) {
      return union.standIns();
    }
    if (!type.variety().equals(new SimpleType.Atomic(Builtin.ANY_ATOMIC_TYPE))) {
      return List.of();
    }
    return types.stream()
        .filter(other -> other.base().equals(ANY_SIMPLE_TYPE) && !other.id().equals(type.id()))
        .filter(
            other ->
                other instanceof SimpleType simple
                    && simple.variety() instanceof SimpleType.Atomic atomic
                    && !atomic.builtin().isUntyped())
        .map(Type::id)
        .toList();
  }

  /** Whether the type is xs:error, which has no valid instance. */
  public boolean isError(TypeId id) {
    return type(id).name().equals(Optional.of(new Name(Name.XSD, "error")));
  }

  public Element element(ElementId id) {
    return elements.get(id.index());
  }
}
