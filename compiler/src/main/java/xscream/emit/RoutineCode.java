package xscream.emit;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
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
import xscream.plan.Tallies;
import xscream.schema.ComplexType;
import xscream.schema.Element;
import xscream.schema.TypeId;

/** Gives the jumps of one routine their labels, and its steps their places in the struct. */
final class RoutineCode {
  private final Context context;
  private final Readers values;
  private final AttributeReaders attributes;
  private final Routine routine;
  private final ContentModel model;
  private final Tallies tallies;
  private final Layout layout;
  private final Set<String> labels = new HashSet<>();
  private final List<String> testLabels = new ArrayList<>();
  private final List<String> restLabels = new ArrayList<>();
  private final Map<Routine.Step, List<Integer>> testsOfStep = new LinkedHashMap<>();

  /** What direct.stg spells. Each block has the template of its own name. */
  record Model(
      String name,
      String title,
      Optional<String> struct,
      boolean hasSteps,
      boolean hasArrays,
      boolean ends,
      List<Resume> resumes,
      List<Record> blocks) {}

  record Resume(int state, String label) {}

  record Rest(
      Optional<String> label,
      boolean mixed,
      List<String> expected,
      Optional<Guard> whileShort,
      Optional<Guard> whenFull,
      String next) {}

  record Guard(Expr count, String label) {}

  /** A start tag's name. With attributes it is followed by more than ">". */
  record Tag(int namespace, String name, String closed, boolean open) {}

  /** A further test for a step that stands elsewhere. */
  record Jump(String label, Tag tag, String step, String otherwise) {}

  record Step(
      String label,
      Tag tag,
      String otherwise,
      Optional<String> entry,
      Optional<Place> place,
      Optional<String> attributes,
      Expr element,
      Expr type,
      int state,
      boolean counts,
      Optional<Integer> tally,
      Record shape,
      String after) {}

  record Leaf(String reader, String place, boolean defaulted) {}

  record Empty() {}

  record Parent(
      String routine,
      boolean mayBeEmpty,
      boolean indexed,
      Optional<Integer> tallies,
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
      String id) {}

  record Item(String type, String owner, String array, Optional<String> tag) {}

  RoutineCode(Context context, Readers values, AttributeReaders attributes, Routine routine) {
    this.context = context;
    this.values = values;
    this.attributes = attributes;
    this.routine = routine;
    this.model = context.binding().scope().model(routine.type()).orElseThrow();
    this.tallies = new Tallies(context.binding().scope(), model);
    this.layout = context.binding().structs().layout(routine.type());
    for (Routine.Test test : routine.tests()) {
      testsOfStep.computeIfAbsent(test.step(), step -> new ArrayList<>()).add(testLabels.size());
      testLabels.add(label("try_" + Symbols.word(test.step().element().name())));
    }
    for (ContentModel.State state : model.states()) {
      Optional<String> word =
          state
              .element()
              .map(context.binding().schema()::element)
              .map(element -> Symbols.word(element.name()));
      restLabels.add(label("after_" + word.orElse("any")));
    }
  }

  private String label(String wanted) {
    String label = wanted;
    for (int i = 2; !labels.add(label); i++) {
      label = wanted + "_" + i;
    }
    return label;
  }

  private String label(Target target) {
    if (target instanceof Routine.TestId test) {
      return testLabels.get(test.index());
    }
    return target == Routine.Exit.END ? "at_end" : "miss";
  }

  Model model() {
    List<Record> blocks = new ArrayList<>();
    Map<Integer, List<Routine.Step>> steps =
        testsOfStep.keySet().stream().collect(Collectors.groupingBy(Routine.Step::state));
    for (Routine.Rest rest : routine.rests()) {
      steps.getOrDefault(rest.state(), List.of()).forEach(step -> addStep(blocks, step));
      blocks.add(rest(rest));
    }
    boolean usesStruct =
        context.builds()
            && testsOfStep.keySet().stream()
                .anyMatch(step -> layout.ofState(step.state()).field().array().isEmpty());
    return new Model(
        Objects.requireNonNull(context.routines().get(routine.type().id())),
        Quoting.comment(
            String.join("/", routine.type().origin().path())
                + ", "
                + Quoting.source(routine.type().origin().location()).orElse("")),
        usesStruct ? Optional.of(context.ctypes().of(routine.type().id())) : Optional.empty(),
        !testsOfStep.isEmpty(),
        context.builds()
            && layout.slots().stream().anyMatch(slot -> slot.field().array().isPresent()),
        model.states().stream().anyMatch(ContentModel.State::accepting),
        IntStream.range(1, restLabels.size())
            .mapToObj(state -> new Resume(state, restLabels.get(state)))
            .toList(),
        blocks);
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
        rest.state() == 0 ? Optional.empty() : Optional.of(restLabels.get(rest.state())),
        ((ComplexType.Children) routine.type().content()).mixed(),
        expected,
        rest.whileShort().map(target -> new Guard(Expr.number(state.run().min()), label(target))),
        rest.whenFull().map(target -> new Guard(Expr.number(state.run().max()), label(target))),
        label(rest.next()));
  }

  private void addStep(List<Record> blocks, Routine.Step step) {
    Element element = step.element();
    List<Integer> tests = Objects.requireNonNull(testsOfStep.get(step));
    Optional<String> reader =
        context.binding().schema().type(element.type()) instanceof ComplexType type
            ? attributes.of(type)
            : Optional.empty();
    String local = element.name().local();
    Tag tag =
        new Tag(
            context.plan().namespaces().of(element.name().namespace()),
            Quoting.string(local),
            Quoting.string(local + ">"),
            reader.isPresent() || step.shape() == Routine.Shape.EMPTY);
    Optional<String> entry =
        tests.size() > 1
            ? Optional.of(label("take_" + Symbols.word(element.name())))
            : Optional.empty();
    for (int test : tests.subList(1, tests.size())) {
      blocks.add(
          new Jump(
              testLabels.get(test),
              tag,
              entry.orElseThrow(),
              label(routine.tests().get(test).otherwise())));
    }
    Place place = place(step);
    blocks.add(
        new Step(
            testLabels.get(tests.get(0)),
            tag,
            label(routine.tests().get(tests.get(0)).otherwise()),
            entry,
            Optional.of(place).filter(unused -> context.builds()),
            reader,
            context.tables().element(element.id()),
            context.tables().type(element.type()),
            step.state(),
            model.states().get(step.state()).targets().contains(step.state()),
            tallies.slot(element.name()).stream().boxed().findAny(),
            shape(step, place, tag),
            restLabels.get(step.state())));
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
      String member =
          value
              .map(slot -> Context.member("object", slot, slot.field().member()))
              .orElse(place.member());
      return new Leaf(
          values.of(binding.valueType(element.type()).orElseThrow()),
          member,
          element.constraint().isPresent());
    }
    ContentModel child =
        binding.scope().model((ComplexType) binding.schema().type(element.type())).orElseThrow();
    return new Parent(
        Objects.requireNonNull(context.routines().get(element.type())),
        tag.open() && child.states().get(0).accepting(),
        tallies.isIndexed(step.state()),
        Optional.of(new Tallies(binding.scope(), child).count()).filter(count -> count > 0),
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
        context.binding().symbols().of(step.element()).symbol());
  }
}
