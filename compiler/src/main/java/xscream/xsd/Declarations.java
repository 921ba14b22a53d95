package xscream.xsd;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.xerces.xs.XSAttributeDeclaration;
import org.apache.xerces.xs.XSAttributeUse;
import org.apache.xerces.xs.XSConstants;
import org.apache.xerces.xs.XSElementDeclaration;
import org.apache.xerces.xs.XSIDCDefinition;
import org.apache.xerces.xs.XSModel;
import org.apache.xerces.xs.XSNamedMap;
import org.apache.xerces.xs.XSTypeDefinition;
import xscream.schema.Attribute;
import xscream.schema.AttributeUse;
import xscream.schema.Derivation;
import xscream.schema.Element;
import xscream.schema.ElementId;
import xscream.schema.IdentityConstraint;
import xscream.schema.IdentityConstraint.Kind;
import xscream.schema.Location;
import xscream.schema.Name;
import xscream.schema.Origin;
import xscream.schema.TypeAlternative;
import xscream.schema.ValueConstraint;
import xscream.schema.XpathExpression;

/** Translates the declarations of elements and attributes. */
final class Declarations {
  private final SubstitutionGroups groups;
  private final Components components;

  Declarations(XSModel model, Components components) {
    this.groups = new SubstitutionGroups(model, components.version());
    this.components = components;
  }

  Element element(XSElementDeclaration element) {
    Node node = components.node(element);
    boolean global = element.getScope() == XSConstants.SCOPE_GLOBAL;
    return new Element(
        components.id(element),
        Components.name(element),
        components.origin(node),
        global,
        components.id(element.getTypeDefinition()),
        element.getAbstract(),
        element.getNillable(),
        derivations(element.getDisallowedSubstitutions()),
        constraint(node),
        global ? substitutes(element) : List.of(),
        identityConstraints(element, node),
        alternatives(element, node));
  }

  private List<TypeAlternative> alternatives(XSElementDeclaration element, Node node) {
    List<Node> sources = node.children("alternative").toList();
    List<XSTypeDefinition> types = Components.alternativeTypes(element);
    return IntStream.range(0, sources.size())
        .mapToObj(
            i ->
                new TypeAlternative(
                    components.xpath(sources.get(i), "test"), components.id(types.get(i))))
        .toList();
  }

  Attribute attribute(XSAttributeDeclaration attribute) {
    if (!components.hasSource(attribute)) {
      Name name = Components.name(attribute);
      Origin origin = new Origin(name.namespace(), List.of(name.local()), Location.BUILT_IN, "");
      return new Attribute(
          name, origin, components.id(attribute.getTypeDefinition()), Optional.empty(), false);
    }
    Node node = components.node(attribute);
    return new Attribute(
        Components.name(attribute),
        components.origin(node),
        components.id(attribute.getTypeDefinition()),
        constraint(node),
        attribute.getInheritable());
  }

  AttributeUse use(XSAttributeUse use) {
    Attribute attribute = attribute(use.getAttrDeclaration());
    Optional<ValueConstraint> own =
        components.source(use.getAnnotations()).flatMap(Declarations::constraint);
    return new AttributeUse(
        attribute, use.getRequired(), own.or(attribute::constraint), use.getInheritable());
  }

  static Set<Derivation> derivations(short bits) {
    Set<Derivation> derivations = EnumSet.noneOf(Derivation.class);
    if ((bits & XSConstants.DERIVATION_EXTENSION) != 0) {
      derivations.add(Derivation.EXTENSION);
    }
    if ((bits & XSConstants.DERIVATION_RESTRICTION) != 0) {
      derivations.add(Derivation.RESTRICTION);
    }
    return Collections.unmodifiableSet(derivations);
  }

  private static Optional<ValueConstraint> constraint(Node node) {
    return node.literal("fixed")
        .map(value -> new ValueConstraint(value, true))
        .or(() -> node.literal("default").map(value -> new ValueConstraint(value, false)));
  }

  private List<ElementId> substitutes(XSElementDeclaration head) {
    return groups
        .membersOf(head)
        .filter(member -> !member.getAbstract())
        .map(components::id)
        .sorted(Comparator.comparingInt(ElementId::index))
        .toList();
  }

  /** In the order of the source. In 1.1 one may be a reference to that of another element. */
  private List<IdentityConstraint> identityConstraints(XSElementDeclaration element, Node node) {
    XSNamedMap map = element.getIdentityConstraints();
    List<XSIDCDefinition> definitions =
        IntStream.range(0, map.getLength()).mapToObj(i -> (XSIDCDefinition) map.item(i)).toList();
    if (definitions.isEmpty()) {
      return List.of();
    }
    return node.children().stream()
        .flatMap(
            child ->
                definitions.stream()
                    .filter(isNamedBy(child))
                    .map(definition -> identityConstraint(definition, child)))
        .distinct()
        .toList();
  }

  /** It reads the node once, since an element may have thousands of constraints. */
  private Predicate<XSIDCDefinition> isNamedBy(Node node) {
    String own = components.origin(node).namespace();
    List<Name> names = new ArrayList<>();
    node.attribute("name").ifPresent(local -> names.add(new Name(own, local)));
    for (Name ref : node.names("ref")) {
      names.add(ref);
      if (ref.namespace().isEmpty()) {
        names.add(new Name(own, ref.local()));
      }
    }
    return definition -> names.contains(Components.name(definition));
  }

  private IdentityConstraint identityConstraint(XSIDCDefinition definition, Node use) {
    Node node =
        use.attribute("ref").isPresent()
            ? components.identityConstraint(Components.name(definition))
            : use;
    Kind kind =
        switch (definition.getCategory()) {
          case XSIDCDefinition.IC_KEY -> Kind.KEY;
          case XSIDCDefinition.IC_KEYREF -> Kind.KEYREF;
          default -> Kind.UNIQUE;
        };
    return new IdentityConstraint(
        Components.name(definition),
        kind,
        xpath(node.child("selector").orElseThrow()),
        node.children("field").map(this::xpath).toList(),
        Optional.ofNullable(definition.getRefKey()).map(Components::name),
        node.location());
  }

  private XpathExpression xpath(Node node) {
    return components.xpath(node, "xpath").orElseThrow();
  }
}
