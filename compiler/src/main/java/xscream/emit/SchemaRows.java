package xscream.emit;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import xscream.binding.Binding;
import xscream.binding.Declaration;
import xscream.binding.Layout;
import xscream.binding.Scope;
import xscream.content.ContentModel;
import xscream.emit.Expr.Fields;
import xscream.plan.Mode;
import xscream.plan.Plan;
import xscream.plan.TableRules;
import xscream.plan.Tallies;
import xscream.schema.Attribute;
import xscream.schema.AttributeUse;
import xscream.schema.ComplexType;
import xscream.schema.Derivation;
import xscream.schema.Element;
import xscream.schema.Name;
import xscream.schema.Schema;
import xscream.schema.Type;
import xscream.schema.TypeId;
import xscream.schema.ValueConstraint;
import xscream.schema.Wildcard;
import xscream.value.ValueReader;

/**
 * Fills the tables with a plan's types and declarations, and gives the xs_schema that points to
 * them.
 */
final class SchemaRows {
  /**
   * What one step reads besides names: white space, a value, the marks and prefixes of two tags,
   * and the rest of a lane.
   */
  private static final int WINDOW = 32 + 64 + 2 * 12 + 16;

  /** The table loop searches a larger substitution group, and does not try each name. */
  private static final int MOST_TRIED = 16;

  private final Plan plan;
  private final Binding binding;
  private final Scope scope;
  private final Tables tables;
  private final ValueRows values;
  private final SimpleRows simples;
  private final IdentityRows identities;
  private final LayoutRows layouts;
  private final Map<TypeId, Expr.Address> attributeRows = new HashMap<>();
  private int mostTallies;

  SchemaRows(Plan plan, Ctypes ctypes, Tables tables, ValueRows values, PatternRows patterns) {
    this.plan = plan;
    this.binding = plan.binding();
    this.scope = binding.scope();
    this.tables = tables;
    this.values = values;
    this.simples = new SimpleRows(plan, ctypes, tables, values, patterns);
    this.identities = new IdentityRows(plan.namespaces(), tables);
    this.layouts = new LayoutRows(binding, ctypes, tables);
  }

  /** The routines are the names of direct code, by type. */
  Expr fill(Map<TypeId, String> routines) {
    scope.simpleTypes().forEach(type -> tables.simples.append(simples.row(type)));
    scope.elements().forEach(element -> tables.elements.append(element(element)));
    for (Type type : scope.types()) {
      Optional<Expr> routine = Optional.ofNullable(routines.get(type.id())).map(Expr::token);
      tables.types.append(type(type).set("direct", routine).braces());
    }

    Comparator<Name> order = plan.namespaces().order();
    List<Expr> elements =
        candidates(
            scope.elements().stream().filter(Element::global).toList(),
            name -> 0,
            element -> false);
    List<Expr> attributes =
        scope.attributes().stream()
            .sorted(Comparator.comparing(Attribute::name, order))
            .map(global -> attribute(new AttributeUse(global, false, global.constraint()), 0, 0))
            .toList();
    List<Expr> named =
        Stream.concat(Stream.of(binding.schema().type(Schema.ANY_TYPE)), scope.types().stream())
            .filter(type -> type.name().isPresent())
            .sorted(Comparator.comparing(type -> type.name().orElseThrow(), order))
            .map(type -> tables.type(type.id()))
            .toList();
    List<Expr> uris = plan.namespaces().uris().stream().map(Expr::text).toList();
    return new Fields()
        .set("mode", Expr.constant("XS_", plan.mode()))
        .set("validates", plan.validates())
        .set("open_root", !scope.isRestricted())
        .set("window", WINDOW + 2L * longestName())
        .set("most_tallies", mostTallies)
        .set("most_attributes", mostAttributes())
        .set("namespaces", tables.strings.intern(uris))
        .set("namespace_count", uris.size())
        .set("types", scope.types().isEmpty() ? Optional.empty() : Optional.of(tables.types.at(0)))
        .set("type_count", scope.types().size())
        .set(
            "elements",
            scope.elements().isEmpty() ? Optional.empty() : Optional.of(tables.elements.at(0)))
        .set("element_count", scope.elements().size())
        .set("splitter", Expr.tokenIf(plan.parallel(), "&xs_parallel_splitter"))
        .set("global_elements", tables.candidates.intern(elements))
        .set("global_element_count", elements.size())
        .set("global_attributes", tables.attributes.intern(attributes))
        .set("global_attribute_count", attributes.size())
        .set("named_types", tables.typeLists.intern(named))
        .set("named_type_count", named.size())
        .braces();
  }

  /** The row of one attribute of a type, once the tables are filled. */
  Expr attribute(ComplexType type, int index) {
    return tables.attributes.at(
        Objects.requireNonNull(attributeRows.get(type.id())).index() + index);
  }

  private Expr attribute(AttributeUse use, int slot, long bit) {
    Attribute attribute = use.attribute();
    return named(attribute.name())
        .set("initial", attribute.name().namespace().isEmpty() ? initial(attribute.name()) : 0)
        .set("bit", bits(bit))
        .set("id", id(binding.symbols().of(attribute)))
        .set("type", tables.simple(attribute.type()))
        .set("constraint", constraint(attribute.type(), use.constraint()))
        .set("fixed", use.constraint().filter(ValueConstraint::fixed).isPresent())
        .set("required", use.required())
        .set("slot", plan.mode() == Mode.OBJECTS ? slot : 0)
        .source(attribute.origin().location())
        .braces();
  }

  private static Optional<Expr> bits(long bits) {
    return bits == 0 ? Optional.empty() : Optional.of(Expr.bits(bits));
  }

  private static int initial(Name name) {
    return Byte.toUnsignedInt(name.local().getBytes(StandardCharsets.UTF_8)[0]);
  }

  private int mostAttributes() {
    return scope.complexTypes().stream().mapToInt(type -> type.attributes().size()).max().orElse(0);
  }

  private int longestName() {
    return binding.symbols().declarations().stream()
        .mapToInt(found -> found.name().local().getBytes(StandardCharsets.UTF_8).length)
        .max()
        .orElse(0);
  }

  private Optional<Expr.Address> constraint(TypeId type, Optional<ValueConstraint> constraint) {
    return constraint.map(found -> values.constraint(type, found));
  }

  private Fields named(Name name) {
    return named(name, Expr.paddedName(name));
  }

  private Fields named(Name name, Expr spelled) {
    return new Fields().set("name", spelled).set("ns", plan.namespaces().of(name.namespace()));
  }

  private Expr id(Declaration declaration) {
    return plan.mode() == Mode.NOAPI
        ? Expr.number(declaration.number())
        : Expr.token(declaration.symbol());
  }

  private Expr element(Element element) {
    Set<Derivation> byType =
        binding.schema().type(element.type()) instanceof ComplexType type
            ? type.blocked()
            : Set.of();
    List<String> blocked =
        Stream.concat(element.blocked().stream(), byType.stream())
            .distinct()
            .sorted()
            .map(how -> "XS_BY_" + how)
            .toList();
    return named(element.name())
        .set("id", id(binding.symbols().of(element)))
        .set("type", tables.type(element.type()))
        .set("constraint", constraint(element.type(), element.constraint()))
        .set("fixed", element.constraint().filter(ValueConstraint::fixed).isPresent())
        .set("nillable", element.nillable())
        .set("is_abstract", element.isAbstract())
        .set("is_root", scope.roots().contains(element.id()))
        .set("blocked", Expr.tokenIf(!blocked.isEmpty(), String.join(" | ", blocked)))
        .set("identity_count", element.identityConstraints().size())
        .set("identities", identities.of(element))
        .source(element.origin().location())
        .set("canonical", element.constraint().flatMap(preset -> canonical(element, preset)))
        .braces();
  }

  /** The canonical spelling of a default or fixed value, if that is not how it is written. */
  private Optional<Expr> canonical(Element element, ValueConstraint constraint) {
    ValueReader reader = binding.values();
    return binding
        .valueType(element.type())
        .flatMap(type -> reader.read(type, constraint.value()))
        .filter(constant -> !reader.canonical(constant).equals(constant.text()))
        .map(constant -> Expr.token(Quoting.string(reader.canonical(constant))));
  }

  private Fields type(Type type) {
    Fields row = type.name().map(name -> named(name, Expr.name(name))).orElseGet(Fields::new);
    row.set("base", tables.type(type.base()))
        .set("derivation", Expr.constant("XS_BY_", type.derivation()));
    Optional<TypeId> value = binding.valueType(type.id());
    row.set("content", Expr.tokenIf(value.isPresent(), "XS_SIMPLE"));
    row.set("simple", value.map(tables::simple));
    if (type instanceof ComplexType complex) {
      row.set("is_complex", true).set("is_abstract", complex.isAbstract());
      addAttributes(row, complex);
      scope.model(complex).ifPresent(model -> addModel(row, complex, model));
      if (plan.mode() == Mode.OBJECTS) {
        layouts.add(row, complex);
      }
    }
    return row;
  }

  private void addAttributes(Fields row, ComplexType type) {
    List<AttributeUse> uses = type.attributes();
    List<Integer> slots = binding.structs().layout(type).attributeSlots();
    Optional<Expr.Address> first =
        tables.attributes.intern(
            IntStream.range(0, uses.size())
                .mapToObj(
                    i -> attribute(uses.get(i), slots.get(i), plan.direct().tables().bit(type, i)))
                .toList());
    first.ifPresent(address -> attributeRows.put(type.id(), address));
    row.set("attributes", first)
        .set("attribute_count", uses.size())
        .set("required_count", uses.stream().filter(AttributeUse::required).count())
        .set(
            "has_defaults",
            uses.stream().anyMatch(use -> !use.required() && use.constraint().isPresent()))
        .set("presets", bits(plan.direct().tables().presets(type)))
        .set("attribute_wildcard", type.attributeWildcard().map(this::wildcard));
  }

  private Expr wildcard(Wildcard wildcard) {
    List<Integer> numbers = wildcard.namespaces().stream().map(plan.namespaces()::of).toList();
    return tables.wildcards.intern(
        new Fields()
            .set("process", Expr.constant("XS_", wildcard.process()))
            .set("negated", wildcard.negated())
            .set("count", numbers.size())
            .set("namespaces", tables.words.internNumbers(numbers))
            .braces());
  }

  private void addModel(Fields row, ComplexType type, ContentModel model) {
    Tallies tallies = new Tallies(scope, model);
    mostTallies = Math.max(mostTallies, tallies.count());
    Layout layout = binding.structs().layout(type);
    TableRules rules = plan.direct().tables();
    List<Optional<Expr>> initials = model.states().stream().map(this::initials).toList();
    List<Expr> states = new ArrayList<>();
    for (int i = 0; i < model.states().size(); i++) {
      int index = i;
      ContentModel.State state = model.states().get(i);
      List<Element> candidates = candidatesOf(state);
      Predicate<Element> plain = element -> rules.isPlain(element, layout.ofState(index).field());
      states.add(
          state(state, initials)
              .set(
                  "candidates",
                  tables.candidates.intern(
                      candidates(candidates, name -> tallies.slot(name).orElse(-1) + 1, plain)))
              .set("candidate_count", candidates.size())
              .set("indexed", tallies.isIndexed(i))
              .set("next_ns", nextNamespace(state, model))
              .set(
                  "leaf",
                  candidates.stream()
                      .findFirst()
                      .filter(
                          element ->
                              rules.isLeaf(element, layout.ofState(index).field())
                                  && tallies.slot(element.name()).isEmpty())
                      .map(element -> tables.simple(element.type())))
              .set("slot", plan.mode() == Mode.OBJECTS ? layout.stateSlots().get(i) : 0)
              .braces());
    }
    boolean mixed = ((ComplexType.Children) type.content()).mixed();
    row.set("content", Expr.token(mixed ? "XS_MIXED" : "XS_ELEMENTS"))
        .set("model", Expr.constant("XS_MODEL_", model.kind()))
        .set("states", tables.states.intern(states))
        .set("state_count", states.size())
        .set("tally_count", tallies.count());
  }

  private List<Element> candidatesOf(ContentModel.State state) {
    return state.element().stream()
        .flatMap(head -> scope.candidates(head).stream())
        .sorted(Comparator.comparing(Element::name, plan.namespaces().order()))
        .toList();
  }

  private int nextNamespace(ContentModel.State state, ContentModel model) {
    return state.edges().stream()
        .map(edge -> model.states().get(edge.target()))
        .flatMap(target -> target.element().stream())
        .map(binding.schema()::element)
        .mapToInt(element -> plan.namespaces().of(element.name().namespace()))
        .findFirst()
        .orElse(0);
  }

  /** As xs_initial_bit has them. */
  private Optional<Expr> initials(ContentModel.State state) {
    List<Element> candidates = candidatesOf(state);
    return bits(
        candidates.size() > MOST_TRIED
            ? 0
            : candidates.stream()
                .mapToLong(element -> 1L << (initial(element.name()) % Integer.SIZE))
                .reduce(0, (a, b) -> a | b));
  }

  private List<Expr> candidates(
      List<Element> elements, ToIntFunction<Name> tally, Predicate<Element> plain) {
    return elements.stream()
        .sorted(Comparator.comparing(Element::name, plan.namespaces().order()))
        .map(
            element ->
                new Fields()
                    .set("element", tables.element(element.id()))
                    .set("tally", tally.applyAsInt(element.name()))
                    .set("plain", plain.test(element))
                    .braces())
        .toList();
  }

  private Fields state(ContentModel.State state, List<Optional<Expr>> initials) {
    List<Expr> edges =
        state.edges().stream().map(edge -> edge(edge, initials.get(edge.target()))).toList();
    List<Expr> counters = state.counters().stream().map(SchemaRows::bounds).toList();
    boolean runs = state.run().min() > 0 || state.run().max() > 1;
    return new Fields()
        .set("wildcard", state.wildcard().map(this::wildcard))
        .set("edges", tables.edges.intern(edges))
        .set("edge_count", edges.size())
        .set("run", runs ? Optional.of(bounds(state.run())) : Optional.empty())
        .set("counters", tables.counters.intern(counters))
        .set("counter_count", counters.size())
        .set("accepting", state.accepting());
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
