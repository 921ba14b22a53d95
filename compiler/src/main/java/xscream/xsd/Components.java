package xscream.xsd;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.xerces.impl.xs.XSElementDecl;
import org.apache.xerces.xs.XSAttributeDeclaration;
import org.apache.xerces.xs.XSAttributeGroupDefinition;
import org.apache.xerces.xs.XSAttributeUse;
import org.apache.xerces.xs.XSComplexTypeDefinition;
import org.apache.xerces.xs.XSConstants;
import org.apache.xerces.xs.XSElementDeclaration;
import org.apache.xerces.xs.XSModel;
import org.apache.xerces.xs.XSModelGroup;
import org.apache.xerces.xs.XSModelGroupDefinition;
import org.apache.xerces.xs.XSNamedMap;
import org.apache.xerces.xs.XSNotationDeclaration;
import org.apache.xerces.xs.XSObject;
import org.apache.xerces.xs.XSObjectList;
import org.apache.xerces.xs.XSParticle;
import org.apache.xerces.xs.XSSimpleTypeDefinition;
import org.apache.xerces.xs.XSTypeDefinition;
import org.jspecify.annotations.Nullable;
import xscream.schema.ElementId;
import xscream.schema.Name;
import xscream.schema.Origin;
import xscream.schema.Schema;
import xscream.schema.Type;
import xscream.schema.TypeId;
import xscream.schema.XpathExpression;
import xscream.schema.XsdVersion;

/** Finds the declarations and types in Xerces' model, and numbers them in source order. */
final class Components {
  private static final short[] GLOBAL_KINDS = {
    XSConstants.TYPE_DEFINITION,
    XSConstants.ELEMENT_DECLARATION,
    XSConstants.ATTRIBUTE_DECLARATION,
    XSConstants.MODEL_GROUP_DEFINITION,
    XSConstants.ATTRIBUTE_GROUP,
    XSConstants.NOTATION_DECLARATION
  };

  private final Stamps stamps;
  private final XsdVersion version;
  private final Set<XSObject> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Deque<XSObject> pending = new ArrayDeque<>();
  private final IdentityHashMap<XSObject, Node> nodes = new IdentityHashMap<>();
  private final IdentityHashMap<XSObject, Integer> indexes = new IdentityHashMap<>();
  private final Map<Name, Node> identityConstraints = new HashMap<>();
  private final Set<Node> sources;

  Components(XSModel model, Stamps stamps, XsdVersion version) {
    this.version = version;
    this.stamps = stamps;
    for (short kind : GLOBAL_KINDS) {
      XSNamedMap globals = model.getComponents(kind);
      IntStream.range(0, globals.getLength()).mapToObj(globals::item).forEach(this::reach);
    }
    while (!pending.isEmpty()) {
      visit(pending.remove());
    }
    sources = Set.copyOf(nodes.values());
    for (Node node : stamps.nodes()) {
      if (Document.space(node).equals("key") && !Overriding.liesInOverride(node)) {
        node.attribute("name")
            .ifPresent(
                local ->
                    identityConstraints.put(
                        new Name(stamps.document(node).namespace(), local), node));
      }
    }
    number(all(XSTypeDefinition.class), builtins().size());
    number(all(XSElementDeclaration.class), 0);
  }

  List<Type> builtins() {
    return BuiltinTypes.of(version);
  }

  /** The components of one kind that the documents define, in source order. */
  <T extends XSObject> List<T> all(Class<T> kind) {
    return nodes.keySet().stream()
        .filter(kind::isInstance)
        .map(kind::cast)
        .sorted(Comparator.comparingInt(component -> stamps.number(node(component))))
        .toList();
  }

  /** The source of a component. That of a restricted simple content is its xs:restriction. */
  Node node(XSObject component) {
    return Objects.requireNonNull(nodes.get(component));
  }

  Optional<Node> source(XSObjectList annotations) {
    return stamps.source(annotations);
  }

  Origin origin(Node node) {
    return Origins.of(node, stamps.document(node));
  }

  Optional<XpathExpression> xpath(Node node, String attribute) {
    return stamps.xpath(node, attribute);
  }

  XsdVersion version() {
    return version;
  }

  /**
   * Xerces has the four attributes of the instance namespace built in, and some types of its own.
   */
  boolean hasSource(XSObject component) {
    return nodes.containsKey(component);
  }

  /** Whether Xerces has kept a component for this node. */
  boolean isSource(Node node) {
    return sources.contains(node);
  }

  /** The node that defines an identity constraint. */
  Node identityConstraint(Name name) {
    return Objects.requireNonNull(identityConstraints.get(name));
  }

  /** The names of the global declarations of one kind. */
  Stream<Name> globals(Class<? extends XSObject> kind) {
    return all(kind).stream()
        .filter(each -> node(each).parent().orElseThrow().is("schema"))
        .map(Components::name);
  }

  /** The tests of a node's children of one kind. */
  Stream<XpathExpression> tests(Node parent, String kind) {
    return parent.children(kind).map(child -> xpath(child, "test").orElseThrow());
  }

  /** The id of a type. For xs:anySimpleType, Xerces may have null or a stand-in with no source. */
  TypeId id(@Nullable XSTypeDefinition type) {
    if (type == null || (builtin(type).isEmpty() && !nodes.containsKey(type))) {
      return Schema.ANY_SIMPLE_TYPE;
    }
    return builtin(type).orElseGet(() -> new TypeId(Objects.requireNonNull(indexes.get(type))));
  }

  ElementId id(XSElementDeclaration element) {
    return new ElementId(Objects.requireNonNull(indexes.get(element)));
  }

  static Name name(XSObject component) {
    return new Name(Objects.requireNonNullElse(component.getNamespace(), ""), component.getName());
  }

  /** The type of each xs:alternative, in order. */
  static List<XSTypeDefinition> alternativeTypes(XSElementDeclaration element) {
    return Stream.ofNullable(((XSElementDecl) element).getTypeAlternatives())
        .flatMap(Stream::of)
        .map(alternative -> alternative.getTypeDefinition())
        .toList();
  }

  static <T> List<T> items(XSObjectList list, Class<T> kind) {
    List<T> items = new ArrayList<>();
    for (int i = 0; i < list.getLength(); i++) {
      items.add(kind.cast(list.item(i)));
    }
    return items;
  }

  private Optional<TypeId> builtin(XSTypeDefinition type) {
    return type.getAnonymous() ? Optional.empty() : BuiltinTypes.find(name(type), version);
  }

  private void number(List<? extends XSObject> components, int first) {
    for (int i = 0; i < components.size(); i++) {
      indexes.put(components.get(i), first + i);
    }
  }

  private void reach(@Nullable XSObject component) {
    boolean isBuiltin = component instanceof XSTypeDefinition type && builtin(type).isPresent();
    if (component != null && !isBuiltin && seen.add(component)) {
      pending.add(component);
    }
  }

  private void reachAll(XSObjectList components) {
    items(components, XSObject.class).forEach(this::reach);
  }

  private void locate(XSObject component, XSObjectList annotations) {
    stamps.source(annotations).ifPresent(node -> nodes.put(component, node));
  }

  private void visit(XSObject component) {
    if (component instanceof XSElementDeclaration element) {
      locate(element, element.getAnnotations());
      reach(element.getTypeDefinition());
      alternativeTypes(element).forEach(this::reach);
    } else if (component instanceof XSAttributeDeclaration attribute) {
      locate(attribute, attribute.getAnnotations());
      reach(attribute.getTypeDefinition());
    } else if (component instanceof XSComplexTypeDefinition type) {
      visitComplex(type);
    } else if (component instanceof XSSimpleTypeDefinition type) {
      locate(type, type.getAnnotations());
      reach(type.getBaseType());
      reach(type.getItemType());
      reachAll(type.getMemberTypes());
    } else if (component instanceof XSParticle particle) {
      reach(particle.getTerm());
    } else if (component instanceof XSModelGroup group) {
      reachAll(group.getParticles());
    } else if (component instanceof XSAttributeUse use) {
      reach(use.getAttrDeclaration());
    } else if (component instanceof XSModelGroupDefinition definition) {
      reach(definition.getModelGroup());
    } else if (component instanceof XSAttributeGroupDefinition definition) {
      reachAll(definition.getAttributeUses());
    } else if (component instanceof XSNotationDeclaration notation) {
      locate(notation, notation.getAnnotations());
    }
  }

  private void visitComplex(XSComplexTypeDefinition type) {
    locate(type, type.getAnnotations());
    node(type)
        .child("simpleContent")
        .flatMap(content -> content.child("restriction"))
        .ifPresent(restriction -> nodes.put(type.getSimpleType(), restriction));
    reach(type.getBaseType());
    reach(type.getSimpleType());
    reach(type.getParticle());
    reachAll(type.getAttributeUses());
  }
}
