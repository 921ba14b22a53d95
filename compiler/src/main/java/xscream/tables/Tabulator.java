package xscream.tables;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import xscream.binding.Binding;
import xscream.binding.Field;
import xscream.binding.Layout;
import xscream.binding.Scope;
import xscream.content.ContentModel;
import xscream.identity.XPaths;
import xscream.schema.Attribute;
import xscream.schema.AttributeUse;
import xscream.schema.Builtin;
import xscream.schema.ComplexType;
import xscream.schema.Derivation;
import xscream.schema.Element;
import xscream.schema.ElementId;
import xscream.schema.IdentityConstraint;
import xscream.schema.Location;
import xscream.schema.Name;
import xscream.schema.SchemaException;
import xscream.schema.SimpleType;
import xscream.schema.Type;
import xscream.schema.TypeAlternative;
import xscream.schema.TypeId;
import xscream.schema.ValueConstraint;
import xscream.schema.XsdVersion;
import xscream.value.ValueReader;

/** Makes the rows of all that a parser keeps of a schema. */
final class Tabulator {
  private static final Set<Builtin> CHANGED =
      Set.of(Builtin.DATE_TIME, Builtin.TIME, Builtin.DATE, Builtin.G_YEAR_MONTH, Builtin.G_YEAR);

  private final Binding binding;
  private final Scope scope;
  private final Namespaces namespaces;
  private final Map<Name, Integer> keys = new HashMap<>();
  private final Map<ElementId, List<Element>> candidates = new HashMap<>();

  Tabulator(Binding binding) {
    this.binding = binding;
    this.scope = binding.scope();
    this.namespaces = new Namespaces(scope, binding.programs().all());
  }

  SchemaTables tables() {
    return new SchemaTables(
        binding.schema().version(),
        !binding.schema().documents().isEmpty(),
        !scope.isRestricted(),
        namespaces,
        scope.prefixes(),
        scope.types().stream().map(this::type).toList(),
        scope.elements().stream().map(this::element).toList(),
        scope.attributes().stream()
            .sorted(Comparator.comparing(Attribute::name, namespaces.order()))
            .map(
                global ->
                    attribute(
                        new AttributeUse(global, false, global.constraint(), global.inheritable()),
                        0))
            .toList(),
        Stream.concat(
                binding.programs().all().stream(),
                scope.elements().stream()
                    .flatMap(element -> element.alternatives().stream())
                    .map(binding.programs()::of))
            .distinct()
            .toList());
  }

  private TypeRow type(Type type) {
    return new TypeRow(type.id(), type.name(), type.base(), type.derivation(), body(type));
  }

  private TypeRow.Body body(Type type) {
    if (type instanceof ComplexType complex) {
      return complex(complex);
    }
    return type.origin().location().equals(Location.BUILT_IN) && !isNewBuiltin((SimpleType) type)
        ? new TypeRow.BuiltIn()
        : new SimpleTypes(binding).row((SimpleType) type);
  }

  /**
   * The runtime has only the types of 1.0. Dates and times follow other rules in 1.1, which their
   * rows must say.
   */
  private boolean isNewBuiltin(SimpleType type) {
    return type.variety() instanceof SimpleType.Atomic atomic
        ? atomic.builtin().since() == XsdVersion.V1_1
            || (binding.schema().version() == XsdVersion.V1_1 && CHANGED.contains(atomic.builtin()))
        : type.variety() instanceof SimpleType.Union;
  }

  private ComplexRow complex(ComplexType type) {
    Layout layout = binding.structs().layout(type);
    JsonKeys json = new JsonKeys(scope, type, layout);
    List<ComplexRow.Slot> slots = new ArrayList<>();
    for (Layout.Slot slot : layout.slots()) {
      int index = slots.size();
      slots.add(
          new ComplexRow.Slot(
              slot.owner(), slot.field(), json.isInOrder(index), json.isQualified(index)));
    }
    return new ComplexRow(
        type.isAbstract(),
        binding.valueType(type.id()),
        scope.model(type).map(model -> model(type, model, layout)),
        IntStream.range(0, type.attributes().size())
            .mapToObj(i -> attribute(type.attributes().get(i), layout.attributeSlots().get(i)))
            .toList(),
        type.attributeWildcard(),
        layout.struct(),
        layout.embedsBase(),
        slots,
        binding.programs().of(type));
  }

  private ModelRow model(ComplexType type, ContentModel model, Layout layout) {
    NameCounters counters = new NameCounters(scope, model);
    List<ModelRow.State> states = new ArrayList<>();
    for (ContentModel.State state : model.states()) {
      int index = states.size();
      state.element().ifPresent(head -> checkAlternatives(head, layout.ofState(index).field()));
      List<ModelRow.Candidate> leading =
          state.element().map(this::candidates).orElse(List.of()).stream()
              .map(element -> new ModelRow.Candidate(element.id(), counters.slot(element.name())))
              .toList();
      states.add(
          new ModelRow.State(
              state, leading, counters.isIndexed(index), layout.stateSlots().get(index)));
    }
    boolean mixed = ((ComplexType.Children) type.content()).mixed();
    return new ModelRow(model.kind(), mixed, counters.count(), states, model.open());
  }

  /** A restriction has its base's fields, and only an xs_any can hold a choice of types. */
  private void checkAlternatives(ElementId head, Field field) {
    for (Element element : candidates(head)) {
      if (field.form() != Field.Form.ANY && !scope.alternativeTypes(element).isEmpty()) {
        throw new SchemaException(
            element.origin().location(),
            "'%s' has alternatives that its namesake in this type or its base lacks [cos-element-consistent]"
                .formatted(element.name().local()));
      }
    }
  }

  private List<Element> candidates(ElementId head) {
    Comparator<Element> order = Comparator.comparing(Element::name, namespaces.order());
    return candidates.computeIfAbsent(
        head, id -> scope.candidates(id).stream().sorted(order).toList());
  }

  private AttributeRow attribute(AttributeUse use, int slot) {
    Attribute attribute = use.attribute();
    return new AttributeRow(
        binding.symbols().of(attribute),
        attribute.type(),
        use.constraint().map(constraint -> ConstantRow.of(binding, attribute.type(), constraint)),
        use.constraint().filter(ValueConstraint::fixed).isPresent(),
        use.required(),
        binding.programs().isInherited(use),
        slot,
        attribute.origin().location().brief());
  }

  private List<Derivation> blocked(Element element, TypeId selected) {
    Set<Derivation> byType =
        binding.schema().type(selected) instanceof ComplexType type ? type.blocked() : Set.of();
    return Stream.concat(element.blocked().stream(), byType.stream()).distinct().sorted().toList();
  }

  private ElementRow element(Element element) {
    return new ElementRow(
        element.id(),
        binding.symbols().of(element),
        element.type(),
        element.constraint().map(constraint -> ConstantRow.of(binding, element.type(), constraint)),
        element.constraint().flatMap(constraint -> canonical(element, constraint)),
        element.constraint().filter(ValueConstraint::fixed).isPresent(),
        element.nillable(),
        element.isAbstract(),
        element.global(),
        scope.roots().contains(element.id()),
        blocked(element, element.type()),
        element.identityConstraints().stream().map(this::identity).toList(),
        element.alternatives().stream().map(each -> alternative(element, each)).toList(),
        element.origin().location().brief());
  }

  private AlternativeRow alternative(Element element, TypeAlternative alternative) {
    return new AlternativeRow(
        binding.programs().of(alternative),
        Optional.of(alternative.type()).filter(type -> !binding.schema().isError(type)),
        blocked(element, alternative.type()));
  }

  private Optional<String> canonical(Element element, ValueConstraint constraint) {
    ValueReader reader = binding.values();
    return binding
        .valueType(element.type())
        .flatMap(type -> reader.read(type, constraint.value()))
        .filter(constant -> !reader.canonical(constant).equals(constant.text()))
        .map(reader::canonical);
  }

  private IdentityRow identity(IdentityConstraint constraint) {
    return new IdentityRow(
        constraint.name().local(),
        constraint.kind(),
        keys.computeIfAbsent(constraint.refer().orElse(constraint.name()), name -> keys.size()),
        new IdentityRow.Xpath(
            constraint.selector().source().text().strip(), XPaths.selector(constraint.selector())),
        constraint.fields().stream()
            .map(field -> new IdentityRow.Xpath(field.source().text().strip(), XPaths.field(field)))
            .toList(),
        constraint.location().brief());
  }
}
