package xscream.emit;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import xscream.binding.Binding;
import xscream.binding.Representation;
import xscream.binding.Symbols;
import xscream.emit.Expr.Fields;
import xscream.plan.Mode;
import xscream.plan.Namespaces;
import xscream.plan.Plan;
import xscream.plan.Shortcuts;
import xscream.schema.Builtin;
import xscream.schema.Facets;
import xscream.schema.SimpleType;
import xscream.schema.TypeId;

/** Simple types as xs_simple. */
final class SimpleRows {
  private final Plan plan;
  private final Binding binding;
  private final Ctypes ctypes;
  private final Tables tables;
  private final ValueRows values;
  private final PatternRows patterns;
  private final Map<TypeId, Lookup> enumerations = new HashMap<>();

  /** The texts of an enumeration by number, and its numbers by text. */
  private record Lookup(Optional<Expr.Address> names, Optional<Expr.Address> byText) {}

  SimpleRows(Plan plan, Ctypes ctypes, Tables tables, ValueRows values, PatternRows patterns) {
    this.plan = plan;
    this.binding = plan.binding();
    this.ctypes = ctypes;
    this.tables = tables;
    this.values = values;
    this.patterns = patterns;
  }

  Expr row(SimpleType type) {
    Fields fields =
        new Fields()
            .set("label", Expr.token(Quoting.string(label(type))))
            .set("kind", Expr.token(ctypes.kindConstant(type.id())))
            .set("holds_ids", binding.holdsIds(type.id()));
    if (binding.forms().of(type.id()) instanceof Representation.Enumeration form) {
      addNames(fields, form);
    } else {
      addFacets(fields, type);
    }
    if (type.variety() instanceof SimpleType.ListOf list) {
      fields.set("item", tables.simple(list.item()));
    } else if (type.variety() instanceof SimpleType.Union union) {
      List<Expr> members = union.members().stream().map(tables::type).toList();
      fields.set("members", tables.typeLists.intern(members)).set("member_count", members.size());
    }
    fields.set("needs_document", binding.needsDocument(type.id()));
    new Shortcuts(binding).of(type).ifPresent(shortcut -> ShortcutRows.add(fields, shortcut));
    if (plan.mode() == Mode.OBJECTS && ctypes.isDeclared(type.id())) {
      addLayout(fields, type.id());
    }
    return fields.braces();
  }

  private static String label(SimpleType type) {
    return type.variety() instanceof SimpleType.Atomic atomic
        ? "xs:" + atomic.builtin().localName()
        : "a list or union";
  }

  private static Optional<Expr> syntax(Builtin builtin, boolean isDecimal) {
    if (builtin.isA(Builtin.INTEGER)) {
      return isDecimal ? Optional.of(Expr.token("XS_SYNTAX_INTEGER")) : Optional.empty();
    }
    return builtin != Builtin.TOKEN && builtin.isA(Builtin.TOKEN)
        ? Optional.of(Expr.constant("XS_SYNTAX_", builtin))
        : Optional.empty();
  }

  private void addNames(Fields fields, Representation.Enumeration form) {
    List<String> texts = form.values().stream().map(Representation.Enumerator::text).toList();
    Lookup lookup = enumerations.computeIfAbsent(form.owner(), owner -> lookup(texts));
    fields
        .set("whitespace", Expr.constant("XS_", form.whiteSpace()))
        .set("syntax", syntax(form.builtin(), false))
        .set("names", lookup.names())
        .set("by_text", lookup.byText())
        .set("choice_count", texts.size());
  }

  private Lookup lookup(List<String> texts) {
    Comparator<Integer> byText =
        Comparator.comparing(number -> texts.get(number - 1), Namespaces.TABLE_ORDER);
    List<Integer> numbers = IntStream.rangeClosed(1, texts.size()).boxed().sorted(byText).toList();
    return new Lookup(
        tables.strings.intern(texts.stream().map(Expr::text).toList()),
        tables.words.internNumbers(numbers));
  }

  private void addFacets(Fields fields, SimpleType type) {
    Facets facets = type.facets();
    fields.set("whitespace", Expr.constant("XS_", facets.whiteSpace()));
    if (type.variety() instanceof SimpleType.Atomic atomic) {
      boolean isDecimal = binding.forms().of(type.id()) instanceof Representation.Primitive;
      fields.set("syntax", syntax(atomic.builtin(), isDecimal));
    }
    if (facets.minLength().orElse(0) > 0 || facets.maxLength().isPresent()) {
      fields
          .set("has_length", true)
          .set("min_length", facets.minLength().orElse(0))
          .set("max_length", Expr.count(facets.maxLength().orElse(Long.MAX_VALUE)));
    }
    facets.min().ifPresent(bound -> addBound(fields, "min", type, bound));
    facets.max().ifPresent(bound -> addBound(fields, "max", type, bound));
    List<Expr> choices =
        binding.values().enumeration(type).stream()
            .map(choice -> values.row(choice.type(), choice))
            .toList();
    fields
        .set("total_digits", facets.totalDigits().orElse(0))
        .set("fraction_digits", facets.fractionDigits().orElse(-1) + 1L)
        .set(
            "patterns",
            tables.patternLists.intern(facets.patterns().stream().map(patterns::address).toList()))
        .set("pattern_count", facets.patterns().size())
        .set("choices", tables.values.intern(choices))
        .set("choice_count", choices.size());
  }

  private void addBound(Fields fields, String end, SimpleType type, Facets.Bound bound) {
    fields
        .set(end, tables.values.intern(values.row(type.id(), binding.values().bound(type, bound))))
        .set(end + "_exclusive", !bound.inclusive());
  }

  private void addLayout(Fields fields, TypeId type) {
    Representation form = binding.forms().of(type);
    fields
        .set("size", new Expr.Size(ctypes.of(type)))
        .set("is_signed", form instanceof Representation.Whole whole && whole.signed());
    if (form instanceof Representation.Alternatives union && !union.members().isEmpty()) {
      Symbols.UnionNames names = binding.symbols().union(union);
      fields
          .set("tag_size", new Expr.Size(names.tag()))
          .set("member_offset", new Expr.Offset(ctypes.of(type), names.members().get(0), false));
    }
  }
}
