package xscream.emit;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import xscream.content.ContentModel;
import xscream.emit.Expr.Fields;
import xscream.plan.Mode;
import xscream.plan.Plan;
import xscream.plan.TableRules;
import xscream.schema.Element;
import xscream.schema.ElementId;
import xscream.schema.Name;
import xscream.schema.Wildcard;
import xscream.tables.ComplexRow;
import xscream.tables.ModelRow;

/** Content models as xs_state, with the hints by which the table loop finds a child. */
final class ModelRows {
  /** The table loop searches a larger substitution group, and does not try each name. */
  private static final int MOST_TRIED = 16;

  private final Plan plan;
  private final Tables tables;
  private int mostNameCounters;

  /** What the row of a state needs to know of the states that follow it. */
  private static final class Target {
    private final List<Element> candidates;
    private final Optional<Expr> initials;
    private final Optional<Expr> leaf;

    /** The row of each edge that leads here. Most states share them. */
    private final Map<Integer, Expr> edges = new HashMap<>();

    Target(List<Element> candidates, Optional<Expr> leaf) {
      this.candidates = candidates;
      this.initials = initials(candidates);
      this.leaf = leaf;
    }

    Expr edge(ContentModel.Edge edge) {
      return edges.computeIfAbsent(
          2 * edge.kept() + (edge.repeats() ? 1 : 0),
          unused ->
              new Fields()
                  .set("target", edge.target())
                  .set("initials", initials)
                  .set("kept", edge.kept())
                  .set("repeats", edge.repeats())
                  .braces());
    }
  }

  ModelRows(Plan plan, Tables tables) {
    this.plan = plan;
    this.tables = tables;
  }

  /** Of any model so far. */
  int mostNameCounters() {
    return mostNameCounters;
  }

  /** Adds to a type's row. */
  void add(Fields row, ComplexRow type, ModelRow model) {
    mostNameCounters = Math.max(mostNameCounters, model.nameCounters());
    List<Target> targets = model.states().stream().map(state -> target(type, state)).toList();
    List<Expr> states =
        IntStream.range(0, targets.size())
            .mapToObj(i -> state(type, model.states().get(i), targets.get(i), targets))
            .toList();
    row.set("content", Expr.token(model.mixed() ? "XS_MIXED" : "XS_ELEMENTS"))
        .set("model", Expr.constant("XS_MODEL_", model.kind()))
        .set("openness", model.open().map(mode -> Expr.constant("XS_OPEN_", mode)))
        .set("states", tables.states.intern(states))
        .set("state_count", states.size())
        .set("name_counter_count", model.nameCounters());
  }

  /** The start of an xs_candidate. */
  Fields candidate(ElementId element) {
    return new Fields().set("element", tables.element(element));
  }

  /** The first byte of its local name. */
  static int initial(Name name) {
    return Byte.toUnsignedInt(name.local().getBytes(StandardCharsets.UTF_8)[0]);
  }

  Expr wildcard(Wildcard wildcard) {
    List<Integer> numbers = wildcard.namespaces().stream().map(plan.namespaces()::of).toList();
    List<Expr> excluded =
        wildcard.excluded().stream()
            .sorted(plan.namespaces().order())
            .map(
                name ->
                    new Fields()
                        .set("ns", plan.namespaces().of(name.namespace()))
                        .set("local", Expr.string(name.local()))
                        .braces())
            .toList();
    return tables.wildcards.intern(
        new Fields()
            .set("process", Expr.constant("XS_", wildcard.process()))
            .set("negated", wildcard.negated())
            .set("count", numbers.size())
            .set("namespaces", tables.words.internNumbers(numbers))
            .set("excluded_count", excluded.size())
            .set("excluded", tables.nameTests.intern(excluded))
            .braces());
  }

  private Target target(ComplexRow type, ModelRow.State state) {
    List<Element> candidates =
        state.candidates().stream()
            .map(each -> plan.binding().schema().element(each.element()))
            .toList();
    boolean isLeaf =
        !candidates.isEmpty()
            && state.candidates().get(0).nameCounter().isEmpty()
            && plan.direct()
                .tables()
                .isLeaf(candidates.get(0), type.slots().get(state.slot()).field());
    return new Target(
        candidates,
        isLeaf ? Optional.of(tables.simple(candidates.get(0).type())) : Optional.empty());
  }

  /** As xs_initial_bit has them. */
  private static Optional<Expr> initials(List<Element> candidates) {
    long bits =
        candidates.stream()
            .mapToLong(element -> 1L << (initial(element.name()) % Integer.SIZE))
            .reduce(0, (a, b) -> a | b);
    return Expr.bitsIfAny(candidates.size() > MOST_TRIED ? 0 : bits);
  }

  private Expr state(ComplexRow type, ModelRow.State row, Target self, List<Target> targets) {
    ContentModel.State state = row.position();
    List<Expr> candidates = new ArrayList<>();
    for (ModelRow.Candidate candidate : row.candidates()) {
      Element element = self.candidates.get(candidates.size());
      candidates.add(
          candidate(element.id())
              .set("name_counter", candidate.nameCounter().orElse(-1) + 1)
              .set(
                  "plain",
                  plan.direct().tables().isPlain(element, type.slots().get(row.slot()).field()))
              .braces());
    }
    List<Expr> edges =
        state.edges().stream().map(edge -> targets.get(edge.target()).edge(edge)).toList();
    List<Expr> counters = state.counters().stream().map(ModelRows::bounds).toList();
    return hints(state, targets)
        .set("leaf", self.leaf)
        .set("candidates", tables.candidates.intern(candidates))
        .set("candidate_count", candidates.size())
        .set("wildcard", state.wildcard().map(this::wildcard))
        .set("edges", tables.edges.intern(edges))
        .set("edge_count", edges.size())
        .set("occurs", row.isCounted() ? Optional.of(bounds(state.run())) : Optional.empty())
        .set("counters", tables.counters.intern(counters))
        .set("counter_count", counters.size())
        .set("accepting", state.accepting())
        .set("indexed", row.indexed())
        .set("slot", plan.mode() == Mode.OBJECTS ? row.slot() : 0)
        .braces();
  }

  private Fields hints(ContentModel.State state, List<Target> targets) {
    int expected =
        TableRules.likelyNext(state).filter(next -> targets.get(next).leaf.isPresent()).orElse(0);
    int namespace =
        state.edges().stream()
            .flatMap(edge -> targets.get(edge.target()).candidates.stream().limit(1))
            .findFirst()
            .map(element -> plan.namespaces().of(element.name().namespace()))
            .orElse(0);
    return new Fields().set("expected", expected).set("next_ns", namespace);
  }

  private static Expr bounds(ContentModel.Counts counts) {
    return new Fields().set("min", counts.min()).set("max", Expr.count(counts.max())).braces();
  }
}
