package xscream.emit;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import xscream.binding.Binding;
import xscream.binding.Declaration;
import xscream.binding.Field;
import xscream.binding.Layout;
import xscream.binding.Symbols;
import xscream.content.ContentModel;
import xscream.plan.Routine;
import xscream.plan.Routine.Target;
import xscream.schema.ComplexType;
import xscream.schema.Element;
import xscream.schema.Name;
import xscream.schema.TypeId;
import xscream.tables.NameCounters;

/** Gives the jumps of one routine their labels, and its steps their places in the struct. */
final class RoutineCode {
  private static final String AT_END = "at_end";
  private static final String MISS = "miss";

  private final Context context;
  private final Readers values;
  private final AttributeReaders attributes;
  private final Routine routine;
  private final ContentModel model;
  private final NameCounters nameCounters;
  private final Layout layout;
  private final Labels labels = new Labels();
  private final Set<String> jumpedTo = new HashSet<>();
  private final List<Block> blocks = new ArrayList<>();
  private final Map<Integer, RowNames.Constant> counterNames = new TreeMap<>();
  private final List<String> testLabels = new ArrayList<>();
  private final List<String> restLabels = new ArrayList<>();
  private final Map<Routine.Step, List<Integer>> testsOfStep = new LinkedHashMap<>();

  /**
   * What direct.stg spells.
   *
   * @param requiredMembers of an xs:all, by their states
   * @param states each but the first, named as the label at which the code waits in it
   */
  record Model(
      String name,
      String title,
      Optional<String> struct,
      boolean hasSteps,
      boolean hasArrays,
      boolean ends,
      boolean jumpsToEnd,
      List<String> requiredMembers,
      List<RowNames.Constant> states,
      List<RowNames.Constant> nameCounters,
      List<Block> blocks) {}

  /**
   * Code with the template of its own name. A label is left out if nothing jumps to it, and a jump
   * if it leads to the next line.
   */
  record Block(Optional<String> label, Record code, Optional<String> next) {}

  record Rest(
      boolean mixed,
      List<String> expected,
      Optional<String> end,
      Optional<Guard> whileShort,
      Optional<Guard> whenFull) {}

  record Guard(Expr count, String label) {}

  /** A start tag's name. With attributes it is followed by more than ">". */
  record Tag(String namespace, String name, String closed, boolean open) {}

  /** A further test for a step that stands elsewhere. */
  record Jump(Tag tag, String step) {}

  record Step(
      Tag tag,
      String otherwise,
      Optional<String> entry,
      Optional<Place> place,
      Optional<String> attributes,
      Expr element,
      Expr type,
      String state,
      boolean counts,
      Optional<String> nameCounter,
      boolean member,
      Record shape) {}

  record Leaf(String reader, String address, boolean defaulted) {}

  record Empty() {}

  record Parent(
      String routine,
      boolean mayBeEmpty,
      boolean indexed,
      Optional<Integer> nameCounters,
      boolean recursive) {}

  /**
   * Where a child goes: the item that holds it, its own struct, and what to set once it is sure.
   */
  record Place(
      Optional<Item> item,
      Optional<String> struct,
      String member,
      boolean inline,
      boolean pointer,
      boolean any,
      Optional<String> has,
      Optional<String> rank,
      String id) {
    String address() {
      return member.startsWith("*") ? member.substring(1) : "&" + member;
    }
  }

  record Item(String type, String owner, String array, Optional<String> tag) {}

  RoutineCode(Context context, Readers values, AttributeReaders attributes, Routine routine) {
    this.context = context;
    this.values = values;
    this.attributes = attributes;
    this.routine = routine;
    this.model = context.binding().scope().model(routine.type()).orElseThrow();
    this.nameCounters = new NameCounters(context.binding().scope(), model);
    this.layout = context.binding().structs().layout(routine.type());
    for (Routine.Test test : routine.tests()) {
      testsOfStep.computeIfAbsent(test.step(), step -> new ArrayList<>()).add(testLabels.size());
      testLabels.add(labels.claim("try_" + Symbols.word(test.step().element().name())));
    }
    for (ContentModel.State state : model.states()) {
      Optional<String> word =
          state
              .element()
              .map(context.binding().schema()::element)
              .map(element -> Symbols.word(element.name()));
      restLabels.add(labels.claim("after_" + word.orElse("any")));
    }
  }

  private String label(Target target) {
    if (target instanceof Routine.TestId test) {
      return testLabels.get(test.index());
    }
    return target == Routine.Exit.END ? AT_END : MISS;
  }

  Model model() {
    Map<Integer, List<Routine.Step>> steps =
        testsOfStep.keySet().stream().collect(Collectors.groupingBy(Routine.Step::state));
    for (Routine.Rest rest : routine.rests()) {
      List<Routine.Step> entering = steps.getOrDefault(rest.state(), List.of());
      List<Block> furtherTests = new ArrayList<>();
      entering.forEach(step -> addStep(step, furtherTests));
      blocks.add(block(restLabels.get(rest.state()), rest(rest), label(rest.next())));
      blocks.addAll(furtherTests);
    }
    List<RowNames.Constant> states =
        IntStream.range(1, restLabels.size())
            .mapToObj(state -> new RowNames.Constant(jumpTo(restLabels.get(state)), state))
            .toList();
    boolean ends = model.states().stream().anyMatch(ContentModel.State::accepting);
    List<Block> code = withoutNeedlessJumps(ends ? AT_END : MISS);
    boolean usesStruct =
        context.builds()
            && testsOfStep.keySet().stream()
                .anyMatch(step -> layout.ofState(step.state()).field().array().isEmpty());
    return new Model(
        Objects.requireNonNull(context.routines().get(routine.type().id())),
        Quoting.comment(
            String.join("/", routine.type().origin().path())
                + ", "
                + routine.type().origin().location().brief().orElse("")),
        usesStruct ? Optional.of(context.ctypes().of(routine.type().id())) : Optional.empty(),
        !testsOfStep.isEmpty(),
        context.builds()
            && layout.slots().stream().anyMatch(slot -> slot.field().array().isPresent()),
        ends,
        jumpedTo.contains(AT_END),
        IntStream.range(1, restLabels.size())
            .filter(state -> isAll() && model.states().get(state).run().min() > 0)
            .mapToObj(restLabels::get)
            .toList(),
        states,
        List.copyOf(counterNames.values()),
        code);
  }

  private boolean isAll() {
    return model.kind() == ContentModel.Kind.ALL;
  }

  private static Block block(String label, Record code, String next) {
    return new Block(Optional.of(label), code, Optional.of(next));
  }

  private String jumpTo(String label) {
    jumpedTo.add(label);
    return label;
  }

  private List<Block> withoutNeedlessJumps(String labelAfter) {
    List<Optional<String>> jumps = new ArrayList<>();
    for (int i = 0; i < blocks.size(); i++) {
      String following =
          i + 1 < blocks.size() ? blocks.get(i + 1).label().orElseThrow() : labelAfter;
      jumps.add(blocks.get(i).next().filter(next -> !next.equals(following)).map(this::jumpTo));
    }
    return IntStream.range(0, blocks.size())
        .mapToObj(
            i ->
                new Block(
                    blocks.get(i).label().filter(jumpedTo::contains),
                    blocks.get(i).code(),
                    jumps.get(i)))
        .toList();
  }

  private String counterName(Name name, int slot) {
    return counterNames
        .computeIfAbsent(
            slot,
            unused -> new RowNames.Constant(labels.claim("count_of_" + Symbols.word(name)), slot))
        .name();
  }

  private Rest rest(Routine.Rest rest) {
    ContentModel.State state = model.states().get(rest.state());
    List<String> expected = new ArrayList<>();
    if (!state.edges().isEmpty() || !state.accepting()) {
      expected.add("XS_CHILD");
    }
    if (state.accepting()) {
      expected.add("XS_END_TAG");
    }
    return new Rest(
        ((ComplexType.Children) routine.type().content()).mixed(),
        expected,
        isAll() && state.accepting() ? Optional.of(jumpTo(AT_END)) : Optional.empty(),
        rest.whileShort()
            .map(target -> new Guard(Expr.number(state.run().min()), jumpTo(label(target)))),
        rest.whenFull()
            .map(target -> new Guard(Expr.number(state.run().max()), jumpTo(label(target)))));
  }

  private void addStep(Routine.Step step, List<Block> furtherTests) {
    Element element = step.element();
    List<Integer> tests = Objects.requireNonNull(testsOfStep.get(step));
    Optional<String> reader =
        context.binding().schema().type(element.type()) instanceof ComplexType type
            ? attributes.of(type)
            : Optional.empty();
    String local = element.name().local();
    Tag tag =
        new Tag(
            context.namespace(element.name().namespace()),
            Quoting.string(local),
            Quoting.string(local + ">"),
            reader.isPresent() || step.shape() == Routine.Shape.EMPTY);
    Optional<String> entry =
        tests.size() > 1
            ? Optional.of(labels.claim("take_" + Symbols.word(element.name())))
            : Optional.empty();
    for (int test : tests.subList(1, tests.size())) {
      String otherwise = label(routine.tests().get(test).otherwise());
      furtherTests.add(block(testLabels.get(test), new Jump(tag, entry.orElseThrow()), otherwise));
    }
    Place place = place(step);
    String state = restLabels.get(step.state());
    Step code =
        new Step(
            tag,
            jumpTo(label(routine.tests().get(tests.get(0)).otherwise())),
            entry,
            Optional.of(place).filter(unused -> context.builds()),
            reader,
            context.element(element),
            context.type(element.type()),
            state,
            !isAll() && model.states().get(step.state()).targets().contains(step.state()),
            nameCounters.slot(element.name()).stream()
                .mapToObj(slot -> counterName(element.name(), slot))
                .findAny(),
            isAll(),
            shape(step, place, tag));
    blocks.add(block(testLabels.get(tests.get(0)), code, state));
  }

  private Record shape(Routine.Step step, Place place, Tag tag) {
    Binding binding = context.binding();
    Element element = step.element();
    if (step.shape() == Routine.Shape.EMPTY) {
      return new Empty();
    }
    if (step.shape() == Routine.Shape.LEAF) {
      Optional<Layout.Slot> value =
          binding.schema().type(element.type()) instanceof ComplexType type
              ? binding.structs().layout(type).find(Field.Role.VALUE)
              : Optional.empty();
      String address =
          value
              .map(slot -> "&" + Context.member("object", slot, slot.field().member()))
              .orElse(place.address());
      return new Leaf(
          values.of(binding.valueType(element.type()).orElseThrow()),
          address,
          element.constraint().isPresent());
    }
    ContentModel child =
        binding.scope().model((ComplexType) binding.schema().type(element.type())).orElseThrow();
    return new Parent(
        Objects.requireNonNull(context.routines().get(element.type())),
        tag.open() && child.states().get(0).accepting(),
        nameCounters.isIndexed(step.state()),
        Optional.of(new NameCounters(binding.scope(), child).count()).filter(count -> count > 0),
        step.recursive());
  }

  private Item item(Layout.Slot slot, Field.Array array) {
    Optional<Declaration> tag = array.tagged() ? slot.field().declaration() : Optional.empty();
    String struct = context.binding().symbols().type(slot.owner());
    return new Item(
        context.ctypes().item(slot.field()), struct, array.member(), tag.map(Declaration::symbol));
  }

  private Place place(Routine.Step step) {
    Layout.Slot slot = layout.ofState(step.state());
    Field field = slot.field();
    TypeId type = step.element().type();
    Optional<Item> item = field.array().map(array -> item(slot, array));
    return new Place(
        item,
        context.binding().schema().type(type) instanceof ComplexType
            ? Optional.of(context.ctypes().of(type))
            : Optional.empty(),
        field
            .array()
            .map(array -> array.itemType().isPresent() ? "item->" + field.member() : "*item")
            .orElseGet(() -> Context.member("out", slot, field.member())),
        field.form() == Field.Form.INLINE,
        field.form() == Field.Form.POINTER,
        field.form() == Field.Form.ANY,
        field.has().map(flag -> Context.member("out", slot, flag)),
        LayoutRows.rankMember(context.binding(), slot.owner(), field)
            .map(rank -> Context.member("out", slot, rank)),
        context.binding().symbols().of(step.element()).symbol());
  }
}
