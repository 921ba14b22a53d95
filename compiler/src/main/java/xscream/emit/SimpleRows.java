package xscream.emit;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import xscream.binding.Binding;
import xscream.binding.Representation;
import xscream.binding.Symbols;
import xscream.emit.Expr.Fields;
import xscream.plan.Mode;
import xscream.plan.Plan;
import xscream.plan.Shortcuts;
import xscream.schema.Facets;
import xscream.schema.TypeId;
import xscream.schema.XsdVersion;
import xscream.tables.FacetRow;
import xscream.tables.Namespaces;
import xscream.tables.SimpleRow;

/** Simple types as xs_simple. */
final class SimpleRows {
  private final Plan plan;
  private final Binding binding;
  private final Ctypes ctypes;
  private final Tables tables;
  private final ValueRows values;
  private final PatternRows patterns;
  private final TestRows tests;
  private final Map<TypeId, Lookup> enumerations = new HashMap<>();

  /** The texts of an enumeration by number, and its numbers by text. */
  private record Lookup(Optional<Expr.Address> names, Optional<Expr.Address> byText) {}

  SimpleRows(
      Plan plan,
      Ctypes ctypes,
      Tables tables,
      ValueRows values,
      PatternRows patterns,
      TestRows tests) {
    this.plan = plan;
    this.binding = plan.binding();
    this.ctypes = ctypes;
    this.tables = tables;
    this.values = values;
    this.patterns = patterns;
    this.tests = tests;
  }

  Expr row(TypeId id, SimpleRow type) {
    Fields fields =
        new Fields()
            .set("label", Expr.literal(type.label()))
            .set("kind", Expr.constant("XS_", type.kind()))
            .set("whitespace", Expr.constant("XS_", type.whiteSpace()))
            .set(
                "syntax",
                Expr.tokenIf(type.syntax() != SimpleRow.Syntax.FREE, "XS_SYNTAX_" + type.syntax()))
            .set("item", type.item().map(tables::simple))
            .set(
                "members",
                tables.typeLists.intern(
                    Stream.concat(type.members().stream(), type.standIns().stream())
                        .map(tables::type)
                        .toList()))
            .set("member_count", type.members().size())
            .set("stand_in_count", type.standIns().size())
            .set("is_xsd11", plan.tables().version() == XsdVersion.V1_1)
            .set(
                "timezone",
                Expr.tokenIf(
                    type.timezone() != Facets.ExplicitTimezone.OPTIONAL,
                    "XS_TIMEZONE_" + type.timezone()))
            .set("tests", tests.facets(type.assertions()))
            .set("holds_tests", binding.hasAssertions(id))
            .set("holds_ids", binding.holdsIds(id))
            .set("needs_document", binding.needsDocument(id));
    if (type.form() instanceof Representation.Enumeration form) {
      addNames(fields, form);
    }
    addFacets(fields, type.facets());
    new Shortcuts(binding)
        .of(binding.schema().simpleType(id))
        .ifPresent(shortcut -> ShortcutRows.add(fields, shortcut));
    if (plan.mode() == Mode.OBJECTS && ctypes.isDeclared(id)) {
      addLayout(fields, id, type.form());
    }
    return fields.braces();
  }

  private void addNames(Fields fields, Representation.Enumeration form) {
    List<String> texts = form.values().stream().map(Representation.Enumerator::text).toList();
    Lookup lookup = enumerations.computeIfAbsent(form.owner(), owner -> lookup(texts));
    fields
        .set("names", lookup.names())
        .set("by_text", lookup.byText())
        .set("choice_count", texts.size());
  }

  private Lookup lookup(List<String> texts) {
    Comparator<Integer> byText =
        Comparator.comparing(number -> texts.get(number - 1), Namespaces.TABLE_ORDER);
    List<Integer> numbers = IntStream.rangeClosed(1, texts.size()).boxed().sorted(byText).toList();
    return new Lookup(
        tables.strings.intern(texts.stream().map(Expr::string).toList()),
        tables.words.internNumbers(numbers));
  }

  private void addFacets(Fields fields, FacetRow facets) {
    facets
        .length()
        .ifPresent(
            length ->
                fields
                    .set("has_length", true)
                    .set("min_length", length.min())
                    .set("max_length", Expr.count(length.max())));
    facets.min().ifPresent(bound -> addBound(fields, "min", bound));
    facets.max().ifPresent(bound -> addBound(fields, "max", bound));
    List<Expr.Address> matched =
        facets.patterns().stream()
            .map(pattern -> tables.patterns.at(patterns.row(pattern)))
            .toList();
    fields
        .set("total_digits", facets.totalDigits().orElse(0))
        .set("fraction_digits", facets.fractionDigits().orElse(-1) + 1L)
        .set("patterns", tables.patternLists.intern(matched))
        .set("pattern_count", matched.size())
        .set("choices", tables.values.intern(facets.choices().stream().map(values::row).toList()))
        .set("choice_count", facets.choices().size());
  }

  private void addBound(Fields fields, String end, FacetRow.Bound bound) {
    fields.set(end, values.address(bound.value())).set(end + "_exclusive", !bound.inclusive());
  }

  private void addLayout(Fields fields, TypeId type, Representation form) {
    fields
        .set("size", Expr.size(ctypes.of(type)))
        .set("is_signed", form instanceof Representation.Whole whole && whole.signed());
    if (Ctypes.hasNoValues(form)) {
      fields.set("tag_size", Expr.size(ctypes.of(type)));
    } else if (form instanceof Representation.Alternatives union) {
      Symbols.UnionNames names = binding.symbols().union(union);
      fields
          .set("tag_size", Expr.size(names.tag()))
          .set("member_offset", Expr.offset(ctypes.of(type), names.members().get(0)));
    }
  }
}
