package xscream.binding;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import xscream.binding.Field.Role;
import xscream.binding.Layout.Slot;
import xscream.content.Components;
import xscream.content.ContentModel;
import xscream.schema.Attribute;
import xscream.schema.AttributeUse;
import xscream.schema.ComplexType;
import xscream.schema.Derivation;
import xscream.schema.Element;
import xscream.schema.Name;
import xscream.schema.Origin;
import xscream.schema.Particle;
import xscream.schema.Schema;
import xscream.schema.Term;
import xscream.schema.TypeId;

/** Lays out every complex type. */
public final class Structs {
  private final Scope scope;
  private final Representations forms;
  private final Symbols symbols;
  private final Map<TypeId, Layout> layouts = new HashMap<>();
  private final Map<TypeId, Boolean> polymorphic = new HashMap<>();
  private final Map<List<Object>, String> groupItems = new HashMap<>();
  private final Components embedding;

  Structs(Scope scope, Representations forms, Symbols symbols) {
    this.scope = scope;
    this.forms = forms;
    this.symbols = symbols;
    Map<Integer, List<Integer>> embedded =
        scope.complexTypes().stream()
            .collect(Collectors.toMap(type -> type.id().index(), this::mayEmbed));
    this.embedding =
        new Components(
            scope.schema().types().size(), type -> embedded.getOrDefault(type, List.of()));
    scope.complexTypes().forEach(this::layout);
  }

  /** The layout of any complex type but xs:anyType, whose elements are nodes. */
  public Layout layout(ComplexType type) {
    Layout layout = layouts.get(type.id());
    if (layout == null) {
      Optional<ComplexType> base = complexBase(type);
      layout =
          type.derivation() == Derivation.RESTRICTION
              ? base.flatMap(found -> Restriction.share(scope, type, found, layout(found)))
                  .orElseGet(() -> ownLayout(type, Optional.empty()))
              : ownLayout(type, base);
      layouts.put(type.id(), layout);
    }
    return layout;
  }

  Scope scope() {
    return scope;
  }

  Representations forms() {
    return forms;
  }

  Symbols symbols() {
    return symbols;
  }

  /** Whether the element's field must be an xs_any. */
  boolean needsAny(Element element) {
    return !element.substitutes().isEmpty()
        || !scope.alternativeTypes(element).isEmpty()
        || polymorphic.computeIfAbsent(element.type(), scope::isPolymorphic);
  }

  /** Whether the owner's struct would hold itself if it held the child's. */
  boolean embedsInCycle(ComplexType owner, TypeId child) {
    return embedding.of(owner.id().index()) == embedding.of(child.index());
  }

  /** All types that repeat one named group share the struct of its items. */
  String itemOf(Origin group, boolean mixed) {
    return groupItems.computeIfAbsent(List.of(group, mixed), key -> symbols.claimItem(group));
  }

  private Optional<ComplexType> complexBase(ComplexType type) {
    return scope.schema().type(type.base()) instanceof ComplexType base
            && !base.id().equals(Schema.ANY_TYPE)
        ? Optional.of(base)
        : Optional.empty();
  }

  private List<Integer> mayEmbed(ComplexType type) {
    Set<Name> required =
        type.content() instanceof ComplexType.Children children
            ? Grouping.requiredNames(scope.schema(), children.particle())
            : Set.of();
    Stream<TypeId> children =
        scope.model(type).stream()
            .flatMap(model -> model.states().stream())
            .flatMap(state -> state.element().stream())
            .map(scope.schema()::element)
            .filter(element -> required.contains(element.name()) && !needsAny(element))
            .map(Element::type);
    return Stream.concat(Stream.of(type.base()), children).map(TypeId::index).toList();
  }

  private int positions(ComplexType type) {
    return scope.model(type).map(ContentModel::positions).orElse(0);
  }

  /** The particle that an extension adds after {@code inherited} particles of its base. */
  private Particle ownParticle(ComplexType type, ComplexType.Children children, int inherited) {
    Particle whole = children.particle();
    if (inherited == 0) {
      return whole;
    }
    if (whole.term() instanceof Term.Group group
        && group.compositor() == Term.Compositor.ALL
        && inherited < positions(type)) {
      List<Particle> members = ContentModel.membersOf(whole).subList(inherited, positions(type));
      return new Particle(
          whole.min(),
          1,
          new Term.Group(Term.Compositor.ALL, members, Optional.empty()),
          whole.location());
    }
    List<Particle> own =
        inherited == positions(type)
            ? List.of()
            : ((Term.Group) whole.term()).particles().subList(1, 2);
    return new Particle(
        1, 1, new Term.Group(Term.Compositor.SEQUENCE, own, Optional.empty()), whole.location());
  }

  private Layout ownLayout(ComplexType type, Optional<ComplexType> baseType) {
    Namer members = symbols.members(symbols.type(type.id()));
    Optional<Struct.Base> base =
        baseType.map(found -> new Struct.Base(members.claim("base", ""), found.id()));
    Draft draft = new Draft(type);
    baseType.ifPresent(found -> draft.inherit(found, layout(found), base.orElseThrow().member()));

    List<Field> content = new ArrayList<>();
    if (type.content() instanceof ComplexType.Simple simple && !draft.has(Role.VALUE)) {
      content.add(Field.plain(Role.VALUE, members.claim("value", ""), simple.type()));
    } else if (type.content() instanceof ComplexType.Children children
        && (positions(type) > draft.ofPositions.size()
            || (children.mixed() && !draft.has(Role.TEXT)))) {
      ContentFields made =
          new ContentFields(
              this,
              type,
              ownParticle(type, children, draft.ofPositions.size()),
              scope.model(type).orElseThrow().kind(),
              children.mixed(),
              members);
      content.addAll(made.fields());
      made.fieldsOfPositions().forEach(field -> draft.ofPositions.add(draft.own(field)));
    }

    List<Field> fields = new ArrayList<>();
    for (AttributeUse use : type.attributes()) {
      if (!draft.ofAttributes.containsKey(use.attribute().name())) {
        fields.add(attributeField(use, members));
        draft.ofAttributes.put(use.attribute().name(), draft.own(fields.get(fields.size() - 1)));
      }
    }
    if (type.attributeWildcard().isPresent() && !draft.has(Role.ANY_ATTRIBUTES)) {
      fields.add(
          Field.plain(Role.ANY_ATTRIBUTES, members.claim("any_attributes", ""), Schema.ANY_TYPE));
    }
    fields.addAll(content);
    if (scope.model(type).flatMap(ContentModel::open).isPresent()) {
      Optional<Slot> inherited =
          draft.inherited.stream().filter(slot -> slot.field().isOpen()).findFirst();
      if (inherited.isEmpty()) {
        fields.add(Field.openContent(members.claim("open_content", "", "2")));
      }
      draft.ofPositions.add(inherited.orElseGet(() -> draft.own(fields.get(fields.size() - 1))));
    }
    boolean ranked = content.stream().anyMatch(field -> field.rank().isPresent());
    return draft.finish(
        new Struct(
            type,
            base,
            List.copyOf(fields),
            ranked ? Optional.of(members.claim("document_order", "")) : Optional.empty()));
  }

  private Field attributeField(AttributeUse use, Namer members) {
    Attribute attribute = use.attribute();
    String word = symbols.spelling().field(attribute.name().local());
    String identity = attribute.name().toString();
    String member = members.claim(word, identity, "attr");
    boolean optional = !use.required() && use.constraint().isEmpty();
    boolean flagged = optional && !forms.showsAbsence(attribute.type());
    return new Field(
        Role.ATTRIBUTE,
        member,
        Optional.of(symbols.of(attribute)),
        attribute.type(),
        Field.Form.INLINE,
        Optional.empty(),
        flagged ? Optional.of(members.claim("has_" + word, identity, "attr")) : Optional.empty(),
        Optional.empty(),
        OptionalInt.empty(),
        new Field.Remarks(optional, use.constraint(), attribute.origin().documentation()));
  }

  /** A layout while its struct is being made. */
  private static final class Draft {
    private final ComplexType type;
    private final List<Slot> inherited = new ArrayList<>();
    private final List<Slot> ofPositions = new ArrayList<>();
    private final Map<Name, Slot> ofAttributes = new HashMap<>();

    Draft(ComplexType type) {
      this.type = type;
    }

    void inherit(ComplexType base, Layout layout, String member) {
      layout.slots().forEach(slot -> inherited.add(slot.within(member)));
      layout.stateSlots().stream()
          .skip(1)
          .map(inherited::get)
          .filter(slot -> !slot.field().isOpen())
          .forEach(ofPositions::add);
      for (int i = 0; i < base.attributes().size(); i++) {
        ofAttributes.put(
            base.attributes().get(i).attribute().name(), layout.ofAttribute(i).within(member));
      }
    }

    boolean has(Role role) {
      return inherited.stream().anyMatch(slot -> slot.field().role() == role);
    }

    Slot own(Field field) {
      return new Slot(type.id(), List.of(), field);
    }

    Layout finish(Struct struct) {
      List<Slot> slots =
          Stream.concat(inherited.stream(), struct.fields().stream().map(this::own)).toList();
      List<Slot> attributes =
          type.attributes().stream().map(use -> ofAttributes.get(use.attribute().name())).toList();
      return Layout.of(struct, struct.base().isPresent(), slots, ofPositions, attributes);
    }
  }
}
