package xscream.emit;

import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import xscream.binding.Binding;
import xscream.binding.Declaration;
import xscream.binding.Scope;
import xscream.emit.Expr.Fields;
import xscream.plan.Mode;
import xscream.plan.Plan;
import xscream.plan.TableRules;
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

  private final Plan plan;
  private final Binding binding;
  private final Scope scope;
  private final Tables tables;
  private final ValueRows values;
  private final SimpleRows simples;
  private final IdentityRows identities;
  private final LayoutRows layouts;
  private final Map<TypeId, Expr.Address> attributeRows = new HashMap<>();
  private final ModelRows models;

  SchemaRows(Plan plan, Ctypes ctypes, Tables tables, ValueRows values, PatternRows patterns) {
    this.plan = plan;
    this.binding = plan.binding();
    this.scope = binding.scope();
    this.tables = tables;
    this.values = values;
    this.simples = new SimpleRows(plan, ctypes, tables, values, patterns);
    this.identities = new IdentityRows(plan.namespaces(), tables);
    this.models = new ModelRows(plan, tables);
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
    List<Expr> elements = models.candidates(scope.elements().stream().filter(Element::global));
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
        .set("most_name_counters", models.mostNameCounters())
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
  Expr.Address attribute(ComplexType type, int index) {
    return tables.attributes.at(
        Objects.requireNonNull(attributeRows.get(type.id())).index() + index);
  }

  private Expr attribute(AttributeUse use, int slot, long bit) {
    Attribute attribute = use.attribute();
    return named(attribute.name())
        .set(
            "initial",
            attribute.name().namespace().isEmpty() ? ModelRows.initial(attribute.name()) : 0)
        .set("bit", Expr.bitsIfAny(bit))
        .set("id", id(binding.symbols().of(attribute)))
        .set("type", tables.simple(attribute.type()))
        .set("constraint", constraint(attribute.type(), use.constraint()))
        .set("fixed", use.constraint().filter(ValueConstraint::fixed).isPresent())
        .set("required", use.required())
        .set("slot", plan.mode() == Mode.OBJECTS ? slot : 0)
        .source(attribute.origin().location())
        .braces();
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
    row.set("simple", value.map(tables::simple)).set("plain", plan.direct().tables().isPlain(type));
    if (type instanceof ComplexType complex) {
      row.set("is_complex", true).set("is_abstract", complex.isAbstract());
      addAttributes(row, complex);
      scope.model(complex).ifPresent(model -> models.add(row, complex, model));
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
            uses.stream().anyMatch(TableRules::hasDefault))
        .set("nonzero_defaults", Expr.bitsIfAny(plan.direct().tables().nonzeroDefaults(type)))
        .set("attribute_wildcard", type.attributeWildcard().map(models::wildcard));
  }
}
