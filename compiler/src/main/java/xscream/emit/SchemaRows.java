package xscream.emit;

import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import xscream.binding.Binding;
import xscream.binding.Declaration;
import xscream.emit.Expr.Fields;
import xscream.plan.Mode;
import xscream.plan.Plan;
import xscream.plan.TableRules;
import xscream.schema.ComplexType;
import xscream.schema.Derivation;
import xscream.schema.Name;
import xscream.schema.Schema;
import xscream.schema.TypeId;
import xscream.schema.XsdVersion;
import xscream.tables.AttributeRow;
import xscream.tables.ComplexRow;
import xscream.tables.ElementRow;
import xscream.tables.SchemaTables;
import xscream.tables.SimpleRow;
import xscream.tables.TypeRow;

/**
 * Fills the tables with a plan's types and declarations, and gives the xs_schema that points to
 * them.
 */
final class SchemaRows {
  private final Plan plan;
  private final Binding binding;
  private final SchemaTables schema;
  private final Tables tables;
  private final ValueRows values;
  private final SimpleRows simples;
  private final IdentityRows identities;
  private final LayoutRows layouts;
  private final TestRows tests;
  private final Map<TypeId, Integer> attributeRows = new HashMap<>();
  private final ModelRows models;
  private int mostAttributes;

  SchemaRows(Plan plan, Ctypes ctypes, Tables tables, ValueRows values, PatternRows patterns) {
    this.plan = plan;
    this.binding = plan.binding();
    this.schema = plan.tables();
    this.tables = tables;
    this.values = values;
    this.tests = new TestRows(plan.namespaces(), tables, values);
    this.simples = new SimpleRows(plan, ctypes, tables, values, patterns, tests);
    this.identities = new IdentityRows(plan.namespaces(), tables);
    this.models = new ModelRows(plan, tables);
    this.layouts = new LayoutRows(binding, ctypes, tables);
  }

  /** The routines are the names of direct code, by type. */
  Fields fill(Map<TypeId, String> routines) {
    schema.elements().forEach(element -> tables.elements.append(element(element)));
    List<TypeRow> own =
        schema.types().stream().filter(type -> !tables.isBuiltIn(type.id())).toList();
    for (TypeRow type : own) {
      Optional<Expr> routine = Optional.ofNullable(routines.get(type.id())).map(Expr::token);
      tables.types.append(type(type).set("direct", routine).braces());
    }

    Comparator<Name> order = plan.namespaces().order();
    List<Expr> elements =
        schema.elements().stream()
            .filter(ElementRow::global)
            .sorted(Comparator.comparing(element -> element.declaration().name(), order))
            .map(element -> models.candidate(element.id()).braces())
            .toList();
    List<Expr> attributes =
        schema.attributes().stream().map(global -> attribute(global, 0)).toList();
    SortedMap<Name, Expr> named = new TreeMap<>(order);
    named.put(
        binding.schema().type(Schema.ANY_TYPE).name().orElseThrow(), tables.type(Schema.ANY_TYPE));
    schema
        .types()
        .forEach(type -> type.name().ifPresent(name -> named.put(name, tables.type(type.id()))));
    List<Expr> uris = plan.namespaces().uris().stream().map(Expr::string).toList();
    return new Fields()
        .set("mode", Expr.constant("XS_", plan.mode()))
        .set("validates", schema.validates())
        .set("is_xsd11", schema.version() == XsdVersion.V1_1)
        .set("open_root", schema.openRoot())
        .set("window", Expr.token("XS_WINDOW(" + longestName() + ")"))
        .set("most_name_counters", models.mostNameCounters())
        .set("most_attributes", mostAttributes)
        .set("namespaces", tables.strings.intern(uris))
        .set("namespace_count", uris.size())
        .set("types", own.isEmpty() ? Optional.empty() : Optional.of(tables.types.at(0)))
        .set("type_count", own.size())
        .set(
            "elements",
            schema.elements().isEmpty() ? Optional.empty() : Optional.of(tables.elements.at(0)))
        .set("element_count", schema.elements().size())
        .set("splitter", Expr.tokenIf(plan.parallel(), "&xs_parallel_splitter"))
        .set("evaluator", Expr.tokenIf(!schema.tests().isEmpty(), "&xs_xpath_evaluator"))
        .set("global_elements", tables.candidates.intern(elements))
        .set("global_element_count", elements.size())
        .set("global_attributes", tables.attributes.intern(attributes))
        .set("global_attribute_count", attributes.size())
        .set("named_types", tables.typeLists.intern(List.copyOf(named.values())))
        .set("named_type_count", named.size())
        .set("prefixes", prefixes());
  }

  private Optional<Expr> prefixes() {
    List<Expr> rows =
        schema.prefixes().entrySet().stream()
            .map(
                entry ->
                    new Fields()
                        .set("prefix", Expr.string(entry.getValue()))
                        .set("uri", Expr.string(entry.getKey()))
                        .braces())
            .toList();
    return tables
        .prefixes
        .intern(rows)
        .map(first -> new Fields().set("items", first).set("count", rows.size()).braces());
  }

  /** The row of a type's first attribute, once the tables are filled. */
  int firstAttribute(TypeId type) {
    return Objects.requireNonNull(attributeRows.get(type));
  }

  private Expr attribute(AttributeRow attribute, long bit) {
    Name name = attribute.declaration().name();
    return declared(attribute.declaration())
        .set("initial", name.namespace().isEmpty() ? ModelRows.initial(name) : 0)
        .set("bit", Expr.bitsIfAny(bit))
        .set("type", tables.simple(attribute.type()))
        .set("constraint", attribute.constraint().map(values::address))
        .set("fixed", attribute.fixed())
        .set("required", attribute.required())
        .set("is_inherited", attribute.inherited())
        .set("slot", plan.mode() == Mode.OBJECTS ? attribute.slot() : 0)
        .set("source", attribute.source().map(Expr::literal))
        .braces();
  }

  private int longestName() {
    return binding.symbols().declarations().stream()
        .mapToInt(found -> found.name().local().getBytes(StandardCharsets.UTF_8).length)
        .max()
        .orElse(0);
  }

  private Fields named(Name name, Expr spelled) {
    return new Fields().set("name", spelled).set("ns", plan.namespaces().of(name.namespace()));
  }

  private Fields declared(Declaration declaration) {
    Expr id =
        plan.mode() == Mode.NOAPI
            ? Expr.number(declaration.number())
            : Expr.token(declaration.symbol());
    return named(declaration.name(), Expr.paddedName(declaration.name())).set("id", id);
  }

  static Optional<Expr> blocked(List<Derivation> derivations) {
    List<String> bits = derivations.stream().map(how -> "XS_BY_" + how).toList();
    return Expr.tokenIf(!bits.isEmpty(), String.join(" | ", bits));
  }

  private Expr element(ElementRow element) {
    return declared(element.declaration())
        .set("type", tables.type(element.type()))
        .set("constraint", element.constraint().map(values::address))
        .set("fixed", element.fixed())
        .set("nillable", element.nillable())
        .set("is_abstract", element.isAbstract())
        .set("is_root", element.root())
        .set("blocked", blocked(element.blocked()))
        .set("identity_count", element.identities().size())
        .set("identities", identities.of(element.identities()))
        .set("alternatives", tests.alternatives(element.alternatives()))
        .set("source", element.source().map(Expr::literal))
        .set("canonical", element.canonical().map(Expr::literal))
        .braces();
  }

  private Fields type(TypeRow type) {
    Fields row = type.name().map(name -> named(name, Expr.name(name))).orElseGet(Fields::new);
    row.set("base", tables.type(type.base()))
        .set("derivation", Expr.constant("XS_BY_", type.derivation()))
        .set("plain", plan.direct().tables().isPlain(binding.schema().type(type.id())));
    if (type.body() instanceof SimpleRow simple) {
      tables.simples.append(simples.row(type.id(), simple));
      addValue(row, type.id());
    } else if (type.body() instanceof ComplexRow complex) {
      row.set("is_complex", true).set("is_abstract", complex.isAbstract());
      row.set("tests", tests.assertions(complex.assertions()));
      complex.value().ifPresent(value -> addValue(row, value));
      addAttributes(row, type.id(), complex);
      complex.model().ifPresent(model -> models.add(row, complex, model));
      if (plan.mode() == Mode.OBJECTS) {
        layouts.add(row, type.id(), complex);
      }
    }
    return row;
  }

  private void addValue(Fields row, TypeId simple) {
    row.set("content", Expr.token("XS_SIMPLE")).set("simple", tables.simple(simple));
  }

  private void addAttributes(Fields row, TypeId id, ComplexRow type) {
    ComplexType source = (ComplexType) binding.schema().type(id);
    TableRules rules = plan.direct().tables();
    List<AttributeRow> uses = type.attributes();
    int first =
        tables.attributes.place(
            IntStream.range(0, uses.size())
                .mapToObj(i -> attribute(uses.get(i), rules.bit(source, i)))
                .toList());
    attributeRows.put(id, first);
    mostAttributes = Math.max(mostAttributes, uses.size());
    row.set(
            "attributes",
            uses.isEmpty() ? Optional.empty() : Optional.of(tables.attributes.at(first)))
        .set("attribute_count", uses.size())
        .set("required_count", uses.stream().filter(AttributeRow::required).count())
        .set(
            "has_defaults",
            uses.stream().anyMatch(use -> !use.required() && use.constraint().isPresent()))
        .set("nonzero_defaults", Expr.bitsIfAny(rules.nonzeroDefaults(source)))
        .set("attribute_wildcard", type.attributeWildcard().map(models::wildcard));
  }
}
