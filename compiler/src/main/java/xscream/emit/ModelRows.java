package xscream.emit;

import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import xscream.binding.Field;
import xscream.binding.Layout;
import xscream.binding.Scope;
import xscream.content.ContentModel;
import xscream.emit.Expr.Fields;
import xscream.plan.Mode;
import xscream.plan.Plan;
import xscream.plan.TableRules;
import xscream.plan.NameCounters;
import xscream.schema.ComplexType;
import xscream.schema.Element;
import xscream.schema.Name;
import xscream.schema.Wildcard;

/** Content models as xs_state, with the hints by which the table loop finds a child. */
final class ModelRows {
  /** The table loop searches a larger substitution group, and does not try each name. */
  private static final int MOST_TRIED = 16;

  private final Plan plan;
  private final Scope scope;
  private final Tables tables;
  private int mostNameCounters;

  /** What the row of a state needs to know of the states that follow it. */
  private record Target(List<Element> candidates, Optional<Expr> initials, Optional<Expr> leaf) {}

  ModelRows(Plan plan, Tables tables) {
    this.plan = plan;
    this.scope = plan.binding().scope();
    this.tables = tables;
  }

  /** Of any model so far. */
  int mostNameCounters() {
    return mostNameCounters;
  }

  /** Adds to a type's row. */
  void add(Fields row, ComplexType type, ContentModel model) {
    NameCounters nameCounters = new NameCounters(scope, model);
    mostNameCounters = Math.max(mostNameCounters, nameCounters.count());
    Layout layout = plan.binding().structs().layout(type);
    int count = model.states().size();
    List<Target> targets =
        IntStream.range(0, count).mapToObj(i -> target(model, i, layout, nameCounters)).toList();
    List<Expr> states =
        IntStream.range(0, count).mapToObj(i -> state(model, i, layout, nameCounters, targets)).toList();
    boolean mixed = ((ComplexType.Children) type.content()).mixed();
    row.set("content", Expr.token(mixed ? "XS_MIXED" : "XS_ELEMENTS"))
        .set("model", Expr.constant("XS_MODEL_", model.kind()))
        .set("states", tables.states.intern(states))
        .set("state_count", count)
        .set("name_counter_count", nameCounters.count());
  }

  /** Elements as xs_candidate, in the order in which the runtime searches them. */
  List<Expr> candidates(Stream<Element> elements) {
    return sorted(elements).stream().map(element -> candidate(element).braces()).toList();
  }

  /** The first byte of its local name. */
  static int initial(Name name) {
    return Byte.toUnsignedInt(name.local().getBytes(StandardCharsets.UTF_8)[0]);
  }

  Expr wildcard(Wildcard wildcard) {
    List<Integer> numbers = wildcard.namespaces().stream().map(plan.namespaces()::of).toList();
    return tables.wildcards.intern(
        new Fields()
            .set("process", Expr.constant("XS_", wildcard.process()))
            .set("negated", wildcard.negated())
            .set("count", numbers.size())
            .set("namespaces", tables.words.internNumbers(numbers))
            .braces());
  }

  private List<Element> sorted(Stream<Element> elements) {
    return elements.sorted(Comparator.comparing(Element::name, plan.namespaces().order())).toList();
  }

  private Target target(ContentModel model, int index, Layout layout, NameCounters nameCounters) {
    List<Element> candidates =
        sorted(
            model.states().get(index).element().stream()
                .flatMap(head -> scope.candidates(head).stream()));
    Optional<Expr> leaf =
        candidates.stream()
            .findFirst()
            .filter(
                element -> plan.direct().tables().isLeaf(element, layout.ofState(index).field()))
            .filter(element -> nameCounters.slot(element.name()).isEmpty())
            .map(element -> tables.simple(element.type()));
    return new Target(candidates, initials(candidates), leaf);
  }

  /** As xs_initial_bit has them. */
  private static Optional<Expr> initials(List<Element> candidates) {
    long bits =
        candidates.stream()
            .mapToLong(element -> 1L << (initial(element.name()) % Integer.SIZE))
            .reduce(0, (a, b) -> a | b);
    return Expr.bitsIfAny(candidates.size() > MOST_TRIED ? 0 : bits);
  }

  private Fields candidate(Element element) {
    return new Fields().set("element", tables.element(element.id()));
  }

  private Expr candidate(Element element, Field field, NameCounters nameCounters) {
    return candidate(element)
        .set("name_counter", nameCounters.slot(element.name()).orElse(-1) + 1)
        .set("plain", plan.direct().tables().isPlain(element, field))
        .braces();
  }

  private Expr state(
      ContentModel model, int index, Layout layout, NameCounters nameCounters, List<Target> targets) {
    ContentModel.State state = model.states().get(index);
    List<Expr> candidates =
        targets.get(index).candidates().stream()
            .map(element -> candidate(element, layout.ofState(index).field(), nameCounters))
            .toList();
    List<Expr> edges =
        state.edges().stream()
            .map(edge -> edge(edge, targets.get(edge.target()).initials()))
            .toList();
    List<Expr> counters = state.counters().stream().map(ModelRows::bounds).toList();
    boolean runs = state.run().min() > 0 || state.run().max() > 1;
    return hints(state, targets)
        .set("leaf", targets.get(index).leaf())
        .set("candidates", tables.candidates.intern(candidates))
        .set("candidate_count", candidates.size())
        .set("wildcard", state.wildcard().map(this::wildcard))
        .set("edges", tables.edges.intern(edges))
        .set("edge_count", edges.size())
        .set("occurs", runs ? Optional.of(bounds(state.run())) : Optional.empty())
        .set("counters", tables.counters.intern(counters))
        .set("counter_count", counters.size())
        .set("accepting", state.accepting())
        .set("indexed", nameCounters.isIndexed(index))
        .set("slot", plan.mode() == Mode.OBJECTS ? layout.stateSlots().get(index) : 0)
        .braces();
  }

  private Fields hints(ContentModel.State state, List<Target> targets) {
    int expected =
        TableRules.likelyNext(state).filter(next -> targets.get(next).leaf().isPresent()).orElse(0);
    int namespace =
        state.edges().stream()
            .flatMap(edge -> targets.get(edge.target()).candidates().stream().limit(1))
            .findFirst()
            .map(element -> plan.namespaces().of(element.name().namespace()))
            .orElse(0);
    return new Fields().set("expected", expected).set("next_ns", namespace);
  }

  private static Expr edge(ContentModel.Edge edge, Optional<Expr> initials) {
    return new Fields()
        .set("target", edge.target())
        .set("initials", initials)
        .set("kept", edge.kept())
        .set("repeats", edge.repeats())
        .braces();
  }

  private static Expr bounds(ContentModel.Counts counts) {
    return new Fields().set("min", counts.min()).set("max", Expr.count(counts.max())).braces();
  }
}
