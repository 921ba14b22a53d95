package xscream.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import xscream.binding.Binding;
import xscream.binding.Field;
import xscream.content.Components;
import xscream.content.ContentModel;
import xscream.plan.Routine.Exit;
import xscream.plan.Routine.Shape;
import xscream.plan.Routine.Step;
import xscream.plan.Routine.Target;
import xscream.schema.AttributeUse;
import xscream.schema.ComplexType;
import xscream.schema.Element;
import xscream.schema.ElementId;
import xscream.schema.Particle;
import xscream.schema.Schema;
import xscream.schema.Type;
import xscream.schema.TypeId;
import xscream.schema.ValueConstraint;

/** Decides what direct code does. All that it leaves out is a miss, for the engine to take. */
public final class DirectPlan {

  private static final String XML = "http://www.w3.org/XML/1998/namespace";

  /** As XS_MARKED_ATTRIBUTES: a struct's handle can say which of so many a tag has left out. */
  private static final int MARKED_ATTRIBUTES = 32;

  private final Binding binding;
  private final TableRules tables;
  private final Set<TypeId> chosen;
  private final Components calls;
  private final List<Routine> routines;

  private DirectPlan(Binding binding, Mode mode, List<ComplexType> types) {
    this.binding = binding;
    this.tables = new TableRules(binding, mode);
    this.chosen = types.stream().map(ComplexType::id).collect(Collectors.toSet());
    this.calls = new Components(binding.schema().types().size(), this::callees);
    this.routines = types.stream().map(this::routine).toList();
  }

  public static DirectPlan of(Binding binding, Mode mode, Profile profile) {
    return new DirectPlan(binding, mode, Budget.choose(binding, profile));
  }

  /** Tables only. */
  public static DirectPlan none(Binding binding, Mode mode) {
    return new DirectPlan(binding, mode, List.of());
  }

  public TableRules tables() {
    return tables;
  }

  public List<Routine> routines() {
    return routines;
  }

  /**
   * The furthest base that has the same attributes in the same places, so that one reader serves
   * both.
   */
  public static TypeId attributeOwner(Binding binding, TypeId id) {
    TypeId owner = id;
    while (binding.schema().type(owner) instanceof ComplexType type
        && !type.base().equals(Schema.ANY_TYPE)
        && binding.schema().type(type.base()) instanceof ComplexType base
        && binding.structs().layout(type).embedsBase()
        && type.attributes().equals(base.attributes())) {
      owner = base.id();
    }
    return owner;
  }

  /** The indices of the attributes that direct code reads. */
  public List<Integer> attributes(ComplexType type) {
    return IntStream.range(0, type.attributes().size())
        .filter(i -> canRead(type, i))
        .boxed()
        .toList();
  }

  /** A prefix other than xml would need the bindings, and a fixed value a comparison by value. */
  private boolean canRead(ComplexType type, int index) {
    AttributeUse use = type.attributes().get(index);
    return Set.of("", XML).contains(use.attribute().name().namespace())
        && use.constraint().filter(ValueConstraint::fixed).isEmpty()
        && tables.bit(type, index) != 0;
  }

  private boolean canOpen(ComplexType type) {
    return type.attributes().stream().skip(MARKED_ATTRIBUTES).noneMatch(TableRules::hasDefault)
        && IntStream.range(0, type.attributes().size())
            .allMatch(i -> !type.attributes().get(i).required() || canRead(type, i));
  }

  private Optional<Shape> shape(Element element, Field field) {
    if (!tables.isPlain(element, field)) {
      return Optional.empty();
    }
    if (!(binding.schema().type(element.type()) instanceof ComplexType type)) {
      return Optional.of(Shape.LEAF).filter(leaf -> tables.canStore(element.type(), field));
    }
    if (!canOpen(type)) {
      return Optional.empty();
    }
    if (type.content() instanceof ComplexType.Simple) {
      return Optional.of(Shape.LEAF);
    }
    return type.content() instanceof ComplexType.Empty
        ? Optional.of(Shape.EMPTY)
        : Optional.of(Shape.PARENT).filter(parent -> chosen.contains(type.id()));
  }

  private List<Step> steps(ComplexType type, int state, Optional<ElementId> head) {
    List<Step> steps = new ArrayList<>();
    for (Element element : head.map(binding.scope()::candidates).orElse(List.of())) {
      Field field = binding.structs().layout(type).ofState(state).field();
      boolean recursive = calls.of(type.id().index()) == calls.of(element.type().index());
      shape(element, field)
          .map(shape -> new Step(state, element, shape, recursive))
          .ifPresent(steps::add);
    }
    return steps;
  }

  /** The types whose routines that of this one may call, all by index. */
  private List<Integer> callees(int index) {
    Type type = binding.schema().types().get(index);
    List<Element> children =
        chosen.contains(type.id()) ? binding.scope().children((ComplexType) type) : List.of();
    return children.stream().map(child -> child.type().index()).toList();
  }

  private Routine routine(ComplexType type) {
    ContentModel model = binding.scope().model(type).orElseThrow();
    List<ContentModel.State> states = model.states();
    List<List<Step>> steps =
        IntStream.range(0, states.size())
            .mapToObj(i -> steps(type, i, states.get(i).element()))
            .toList();
    Chains chains = new Chains();
    List<Routine.Rest> rests = new ArrayList<>();
    for (int i = 0; i < states.size(); i++) {
      rests.add(
          model.kind() == ContentModel.Kind.ALL
              ? restInAll(i, steps, chains)
              : rest(i, states.get(i), steps, chains));
    }
    return new Routine(type, rests, chains.tests);
  }

  private static Routine.Rest rest(
      int index, ContentModel.State state, List<List<Step>> steps, Chains chains) {
    List<Step> all =
        state.targets().stream().flatMap(target -> steps.get(target).stream()).toList();
    Map<Boolean, List<Step>> stays =
        all.stream().collect(Collectors.partitioningBy(step -> step.state() == index));
    List<Step> again = stays.getOrDefault(true, List.of());
    Exit exit = state.accepting() ? Exit.END : Exit.MISS;
    boolean bounded = !again.isEmpty() && state.run().max() != Particle.UNBOUNDED;
    return new Routine.Rest(
        index,
        chains.of(all, exit),
        state.run().min() > 0 ? Optional.of(chains.of(again, Exit.MISS)) : Optional.empty(),
        bounded
            ? Optional.of(chains.of(stays.getOrDefault(false, List.of()), exit))
            : Optional.empty());
  }

  /**
   * Members mostly come in the schema's order, so the search starts after the last and goes round.
   */
  private static Routine.Rest restInAll(int index, List<List<Step>> steps, Chains chains) {
    List<Step> all = steps.stream().flatMap(List::stream).toList();
    List<Step> later = all.stream().filter(step -> step.state() > index).toList();
    List<Step> earlier = all.subList(0, Math.max(all.size() - 1, 0));
    Target next = chains.of(later, chains.of(earlier, Exit.MISS));
    return new Routine.Rest(index, next, Optional.empty(), Optional.empty());
  }

  /** Makes each distinct tail of a chain once, so a run of n optional children needs n tests. */
  private static final class Chains {
    private final List<Routine.Test> tests = new ArrayList<>();
    private final Map<List<Object>, Target> known = new HashMap<>();

    Target of(List<Step> steps, Target last) {
      Target next = last;
      for (int i = steps.size() - 1; i >= 0; i--) {
        Routine.Test test = new Routine.Test(steps.get(i), next);
        next =
            known.computeIfAbsent(
                List.of(test.step().state(), test.step().element().id(), next),
                key -> {
                  tests.add(test);
                  return new Routine.TestId(tests.size() - 1);
                });
      }
      return next;
    }
  }
}
