package xscream.binding;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import xscream.content.ContentModel;
import xscream.schema.Attribute;
import xscream.schema.AttributeUse;
import xscream.schema.ComplexType;
import xscream.schema.Derivation;
import xscream.schema.Element;
import xscream.schema.ElementId;
import xscream.schema.Name;
import xscream.schema.Schema;
import xscream.schema.SimpleType;
import xscream.schema.Type;
import xscream.schema.TypeAlternative;
import xscream.schema.TypeId;
import xscream.schema.Wildcard;

/** The components that a parser needs: all that a document with one of its roots can reach. */
public final class Scope {
  private final Schema schema;
  private final Map<TypeId, List<Type>> derived = new HashMap<>();
  private final Map<TypeId, ContentModel> models = new HashMap<>();
  private final List<List<Element>> candidates;
  private final Set<ElementId> roots = new LinkedHashSet<>();
  private final boolean restricted;
  private final BitSet types = new BitSet();
  private final BitSet declaredTypes = new BitSet();
  private final BitSet elements = new BitSet();
  private final BitSet attributes = new BitSet();
  private final Queue<Type> unvisited = new ArrayDeque<>();

  /**
   * Roots are spelled as for --root. With none, every global element is one and nothing is dropped.
   */
  public Scope(Schema schema, List<String> rootNames) {
    this.schema = schema;
    this.restricted = !rootNames.isEmpty();
    this.candidates = schema.elements().stream().map(this::withSubstitutes).toList();
    for (Type type : schema.types().subList(1, schema.types().size())) {
      derived.computeIfAbsent(type.base(), base -> new ArrayList<>()).add(type);
    }
    List<Element> globals = schema.elements().stream().filter(Element::global).toList();
    (restricted ? RootNames.find(globals, rootNames) : globals)
        .forEach(root -> roots.add(root.id()));
    roots.forEach(this::keepElement);
    if (!restricted && !schema.documents().isEmpty()) {
      declare(Schema.ANY_TYPE);
    }
    while (!unvisited.isEmpty()) {
      visit(unvisited.remove());
    }
  }

  public Schema schema() {
    return schema;
  }

  /** Whether --root has chosen the roots. */
  public boolean isRestricted() {
    return restricted;
  }

  public Set<ElementId> roots() {
    return Collections.unmodifiableSet(roots);
  }

  /** In the schema's order, without xs:anyType. */
  public List<Type> types() {
    return types.stream()
        .filter(index -> index != Schema.ANY_TYPE.index())
        .mapToObj(schema.types()::get)
        .toList();
  }

  public boolean has(TypeId type) {
    return types.get(type.index());
  }

  public List<ComplexType> complexTypes() {
    return types().stream()
        .filter(ComplexType.class::isInstance)
        .map(ComplexType.class::cast)
        .toList();
  }

  public List<SimpleType> simpleTypes() {
    return types().stream()
        .filter(SimpleType.class::isInstance)
        .map(SimpleType.class::cast)
        .toList();
  }

  public List<Element> elements() {
    return elements.stream().mapToObj(schema.elements()::get).toList();
  }

  /** The global attributes that a wildcard may take. */
  public List<Attribute> attributes() {
    return attributes.stream().mapToObj(schema.attributes()::get).toList();
  }

  /** The schema's prefixes for the namespaces that its elements and attributes have. */
  public SortedMap<String, String> prefixes() {
    Stream<Attribute> used =
        complexTypes().stream()
            .flatMap(type -> type.attributes().stream())
            .map(AttributeUse::attribute);
    Set<String> namespaces =
        Stream.concat(elements().stream().map(Element::name), used.map(Attribute::name))
            .map(Name::namespace)
            .collect(Collectors.toSet());
    SortedMap<String, String> prefixes = new TreeMap<>(schema.prefixes());
    prefixes.keySet().retainAll(namespaces);
    return prefixes;
  }

  /** The automaton of a type that has children. */
  public Optional<ContentModel> model(ComplexType type) {
    if (!(type.content() instanceof ComplexType.Children children)) {
      return Optional.empty();
    }
    ContentModel model = models.get(type.id());
    if (model == null) {
      model = build(type, children);
      models.put(type.id(), model);
    }
    return Optional.of(model);
  }

  private ContentModel build(ComplexType type, ComplexType.Children children) {
    ContentModel declared = ContentModel.of(children.particle());
    if (mustCount(type, declared)) {
      declared = ContentModel.counted(children.particle());
    }
    ContentModel whole = children.open().map(declared::with).orElse(declared);
    if (whole.states().stream()
        .flatMap(state -> state.wildcard().stream())
        .noneMatch(Wildcard::excludesSiblings)) {
      return whole;
    }
    List<Name> siblings =
        whole.states().stream()
            .flatMap(state -> state.element().stream())
            .flatMap(head -> candidates(head).stream())
            .map(Element::name)
            .toList();
    return whole.withWildcards(wildcard -> wildcard.among(siblings));
  }

  /**
   * A plain xs:all needs one struct that ranks its members. It has none if it adds to its base's,
   * or if those are counted.
   */
  private boolean mustCount(ComplexType type, ContentModel own) {
    return own.kind() == ContentModel.Kind.ALL
        && schema.type(type.base()) instanceof ComplexType base
        && model(base)
            .filter(inherited -> inherited.positions() > 0)
            .filter(
                inherited ->
                    (type.derivation() == Derivation.EXTENSION
                            && inherited.positions() < own.positions())
                        || inherited.kind() == ContentModel.Kind.COUNTED_ALL)
            .isPresent();
  }

  /** The element and those that may stand in its place. */
  public List<Element> candidates(ElementId head) {
    return candidates.get(head.index());
  }

  private List<Element> withSubstitutes(Element head) {
    return Stream.concat(Stream.of(head), head.substitutes().stream().map(schema::element))
        .toList();
  }

  /** The candidates of each of the type's element particles in turn. */
  public List<Element> children(ComplexType type) {
    return model(type).stream()
        .flatMap(model -> model.states().stream())
        .flatMap(state -> state.element().stream())
        .flatMap(head -> candidates(head).stream())
        .toList();
  }

  /** The types that xsi:type can name in this one's place. */
  public List<Type> namedDescendants(TypeId base) {
    List<Type> found = new ArrayList<>(derived.getOrDefault(base, List.of()));
    for (int i = 0; i < found.size(); i++) {
      found.addAll(derived.getOrDefault(found.get(i).id(), List.of()));
    }
    return found.stream().filter(type -> type.name().isPresent()).toList();
  }

  /** Whether only the document can say which struct an element of this type has. */
  public boolean isPolymorphic(TypeId type) {
    return type.equals(Schema.ANY_TYPE)
        || (schema.type(type) instanceof ComplexType && !namedDescendants(type).isEmpty());
  }

  /** The types other than its declared one that an element's alternatives may give it. */
  public List<TypeId> alternativeTypes(Element element) {
    return element.alternatives().stream()
        .map(TypeAlternative::type)
        .filter(type -> !type.equals(element.type()) && !schema.isError(type))
        .distinct()
        .toList();
  }

  private void keepElement(ElementId id) {
    if (!elements.get(id.index())) {
      elements.set(id.index());
      declare(schema.element(id).type());
      alternativeTypes(schema.element(id)).forEach(this::declare);
    }
  }

  /** Keeps an element's type, and all that xsi:type may put in its place. */
  private void declare(TypeId id) {
    if (declaredTypes.get(id.index())) {
      return;
    }
    declaredTypes.set(id.index());
    keep(id);
    namedDescendants(id).forEach(type -> keep(type.id()));
    if (id.equals(Schema.ANY_TYPE)) {
      schema.elements().stream()
          .filter(Element::global)
          .forEach(element -> keepElement(element.id()));
      ((ComplexType) schema.type(id)).attributeWildcard().ifPresent(this::keepAttributes);
    }
    if (schema.type(id) instanceof SimpleType simple) {
      schema.standIns(simple).forEach(this::declare);
    }
  }

  private void keep(TypeId id) {
    if (!types.get(id.index())) {
      types.set(id.index());
      unvisited.add(schema.type(id));
    }
  }

  private void visit(Type type) {
    keep(type.base());
    if (type instanceof ComplexType complex) {
      if (!type.id().equals(Schema.ANY_TYPE)) {
        visitComplex(complex);
      }
    } else if (((SimpleType) type).variety() instanceof SimpleType.ListOf list) {
      keep(list.item());
    } else if (((SimpleType) type).variety() instanceof SimpleType.Union union) {
      union.members().forEach(this::keep);
    }
  }

  private void visitComplex(ComplexType type) {
    type.attributes().forEach(use -> keep(use.attribute().type()));
    type.attributeWildcard().ifPresent(this::keepAttributes);
    if (type.content() instanceof ComplexType.Simple simple) {
      keep(simple.type());
    }
    for (ContentModel.State state : model(type).map(ContentModel::states).orElse(List.of())) {
      state.element().stream()
          .flatMap(head -> candidates(head).stream())
          .map(Element::id)
          .forEach(this::keepElement);
      if (state.wildcard().filter(Scope::validates).isPresent()) {
        declare(Schema.ANY_TYPE); // an element that it takes may name any type, xs:anyType too
      }
    }
  }

  private static boolean validates(Wildcard wildcard) {
    return wildcard.process() != Wildcard.Process.SKIP;
  }

  private void keepAttributes(Wildcard wildcard) {
    for (int i = 0; validates(wildcard) && i < schema.attributes().size(); i++) {
      Attribute attribute = schema.attributes().get(i);
      if (wildcard.allows(attribute.name())) {
        attributes.set(i);
        keep(attribute.type());
      }
    }
  }
}
