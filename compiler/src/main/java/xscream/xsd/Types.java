package xscream.xsd;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.xerces.xs.XSAttributeDeclaration;
import org.apache.xerces.xs.XSAttributeUse;
import org.apache.xerces.xs.XSComplexTypeDefinition;
import org.apache.xerces.xs.XSConstants;
import org.apache.xerces.xs.XSSimpleTypeDefinition;
import org.apache.xerces.xs.XSTypeDefinition;
import xscream.schema.AttributeUse;
import xscream.schema.ComplexType;
import xscream.schema.Derivation;
import xscream.schema.Facets;
import xscream.schema.Facets.WhiteSpace;
import xscream.schema.Name;
import xscream.schema.Origin;
import xscream.schema.Schema;
import xscream.schema.SchemaException;
import xscream.schema.SimpleType;
import xscream.schema.Type;
import xscream.schema.TypeId;
import xscream.schema.XpathExpression;
import xscream.schema.XsdVersion;

/** Translates type definitions, each after its base, whose facets and attributes it folds in. */
final class Types {
  private final Components components;
  private final Declarations declarations;
  private final Particles particles;
  private final Unions unions;
  private final Map<TypeId, Type> translated = new HashMap<>();

  Types(Components components, Declarations declarations) {
    this.components = components;
    this.declarations = declarations;
    this.particles = new Particles(components);
    this.unions =
        new Unions(
            components,
            components.builtins().size() + components.all(XSTypeDefinition.class).size());
    components.builtins().forEach(type -> translated.put(type.id(), type));
  }

  /** Every type, at the index that its id gives. */
  List<Type> all() {
    List<Type> types = new ArrayList<>(components.builtins());
    components.all(XSTypeDefinition.class).forEach(type -> types.add(translate(type)));
    types.addAll(unions.madeUp());
    return List.copyOf(types);
  }

  private Type translate(XSTypeDefinition definition) {
    TypeId id = components.id(definition);
    Type type = translated.get(id);
    if (type == null) {
      Node node = components.node(definition);
      type =
          definition instanceof XSComplexTypeDefinition complex
              ? complex(id, complex, node)
              : simple(id, (XSSimpleTypeDefinition) definition, node);
      translated.put(id, type);
    }
    return type;
  }

  /** Xerces renames a type that a redefinition replaces, so that its name is not its node's. */
  private static Optional<Name> name(XSTypeDefinition type, Node node) {
    return node.attribute("name")
        .filter(local -> local.equals(type.getName()))
        .map(local -> Components.name(type));
  }

  private SimpleType simple(TypeId id, XSSimpleTypeDefinition type, Node node) {
    Optional<Name> name = name(type, node);
    Origin origin = components.origin(node);
    Optional<Node> restriction =
        node.is("restriction") ? Optional.of(node) : node.child("restriction");
    if (restriction.isPresent()) {
      SimpleType base = (SimpleType) translate(type.getBaseType());
      Facets facets = new Restriction(id, restriction.get(), components).applyTo(base.facets());
      return new SimpleType(
          id, name, origin, base.id(), unions.restrict(base.variety(), facets), facets);
    }
    boolean isList = type.getVariety() == XSSimpleTypeDefinition.VARIETY_LIST;
    return new SimpleType(
        id,
        name,
        origin,
        Schema.ANY_SIMPLE_TYPE,
        isList ? new SimpleType.ListOf(components.id(type.getItemType())) : union(type, node),
        BuiltinTypes.facets(isList ? WhiteSpace.COLLAPSE : WhiteSpace.PRESERVE));
  }

  private SimpleType.Union union(XSSimpleTypeDefinition type, Node node) {
    return unions.of(
        Components.items(type.getMemberTypes(), XSTypeDefinition.class).stream()
            .map(member -> (SimpleType) translate(member))
            .toList(),
        node,
        id -> (SimpleType) Objects.requireNonNull(translated.get(id)));
  }

  private ComplexType complex(TypeId id, XSComplexTypeDefinition type, Node node) {
    Type base = translate(type.getBaseType());
    checkExtension(type, node);
    boolean isExtension = type.getDerivationMethod() == XSConstants.DERIVATION_EXTENSION;
    return new ComplexType(
        id,
        name(type, node),
        components.origin(node),
        base.id(),
        isExtension ? Derivation.EXTENSION : Derivation.RESTRICTION,
        type.getAbstract(),
        Declarations.derivations(type.getProhibitedSubstitutions()),
        attributes(type, base),
        Optional.ofNullable(type.getAttributeWildcard())
            .map(wildcard -> particles.wildcard(wildcard, XSAttributeDeclaration.class)),
        content(type, node),
        assertions(base, node));
  }

  /** Two rules of 1.1 that Xerces lacks. */
  private void checkExtension(XSComplexTypeDefinition type, Node node) {
    XSTypeDefinition base = type.getBaseType();
    if (components.version() == XsdVersion.V1_0
        || type.getDerivationMethod() != XSConstants.DERIVATION_EXTENSION) {
      return;
    }
    if (node.child("complexContent").isPresent()
        && type.getContentType() == XSComplexTypeDefinition.CONTENTTYPE_SIMPLE) {
      throw new SchemaException(
          node.location(),
          "xs:complexContent cannot extend simple content; use xs:simpleContent [cos-ct-extends.1.4]");
    }
    if (base instanceof XSSimpleTypeDefinition
        && components.hasSource(base)
        && barsExtension(components.node(base))) {
      throw new SchemaException(
          node.location(),
          "the type '" + base.getName() + "' is final for extension [cos-ct-extends.2.2]");
    }
  }

  private static boolean barsExtension(Node simpleType) {
    return simpleType
        .attribute("final")
        .or(() -> simpleType.parent().flatMap(root -> root.attribute("finalDefault")))
        .filter(barred -> barred.contains("extension") || barred.equals("#all"))
        .isPresent();
  }

  private List<XpathExpression> assertions(Type base, Node node) {
    return Stream.concat(
            base instanceof ComplexType complex ? complex.assertions().stream() : Stream.empty(),
            components.tests(body(node), "assert"))
        .toList();
  }

  /** The node that holds the attributes and assertions of a complex type. */
  private static Node body(Node type) {
    return type.child("complexContent")
        .or(() -> type.child("simpleContent"))
        .flatMap(content -> content.child("restriction").or(() -> content.child("extension")))
        .orElse(type);
  }

  private List<AttributeUse> attributes(XSComplexTypeDefinition type, Type base) {
    Map<Name, AttributeUse> own = new LinkedHashMap<>();
    for (XSAttributeUse use : Components.items(type.getAttributeUses(), XSAttributeUse.class)) {
      own.put(Components.name(use.getAttrDeclaration()), declarations.use(use));
    }
    List<AttributeUse> ordered = new ArrayList<>();
    if (base instanceof ComplexType complex) {
      for (AttributeUse inherited : complex.attributes()) {
        Optional.ofNullable(own.remove(inherited.attribute().name())).ifPresent(ordered::add);
      }
    }
    ordered.addAll(own.values());
    return List.copyOf(ordered);
  }

  private ComplexType.Content content(XSComplexTypeDefinition type, Node node) {
    return switch (type.getContentType()) {
      case XSComplexTypeDefinition.CONTENTTYPE_EMPTY -> new ComplexType.Empty();
      case XSComplexTypeDefinition.CONTENTTYPE_SIMPLE ->
          new ComplexType.Simple(components.id(type.getSimpleType()));
      default ->
          new ComplexType.Children(
              particles.translate(type.getParticle(), node.location()),
              type.getContentType() == XSComplexTypeDefinition.CONTENTTYPE_MIXED,
              particles.openContent(type));
    };
  }
}
