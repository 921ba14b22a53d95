package xscream.tables;

import java.util.List;
import java.util.Optional;
import xscream.binding.Binding;
import xscream.binding.Representation;
import xscream.schema.Builtin;
import xscream.schema.Facets;
import xscream.schema.SimpleType;
import xscream.schema.XsdVersion;

/** Makes the rows of simple types. */
final class SimpleTypes {
  private final Binding binding;

  SimpleTypes(Binding binding) {
    this.binding = binding;
  }

  SimpleRow row(SimpleType type) {
    Representation form = binding.forms().of(type.id());
    SimpleType.Variety variety = type.variety();
    Optional<Builtin> atom =
        variety instanceof SimpleType.Atomic atomic
            ? Optional.of(atomic.builtin())
            : Optional.empty();
    Optional<Representation.Enumeration> names =
        form instanceof Representation.Enumeration found ? Optional.of(found) : Optional.empty();
    return new SimpleRow(
        atom.map(builtin -> "xs:" + builtin.localName()).orElse("a list or union"),
        ValueKind.of(form),
        form,
        names.map(Representation.Enumeration::whiteSpace).orElse(type.facets().whiteSpace()),
        names
            .map(Representation.Enumeration::builtin)
            .or(() -> atom)
            .map(builtin -> syntax(builtin, form))
            .orElse(SimpleRow.Syntax.FREE),
        variety instanceof SimpleType.ListOf list ? Optional.of(list.item()) : Optional.empty(),
        variety instanceof SimpleType.Union union ? union.members() : List.of(),
        binding.schema().version() == XsdVersion.V1_1
            ? binding.schema().standIns(type).stream()
                .filter(binding.scope()::has)
                .distinct()
                .toList()
            : List.of(),
        type.facets().explicitTimezone(),
        names.isPresent() ? FacetRow.NONE : facets(type),
        binding.programs().of(type));
  }

  private static SimpleRow.Syntax syntax(Builtin builtin, Representation form) {
    if (builtin.isA(Builtin.INTEGER) && form instanceof Representation.Primitive) {
      return SimpleRow.Syntax.INTEGER;
    }
    return builtin != Builtin.TOKEN && builtin.isA(Builtin.TOKEN)
        ? SimpleRow.Syntax.valueOf(builtin.name())
        : SimpleRow.Syntax.FREE;
  }

  private FacetRow facets(SimpleType type) {
    Facets facets = type.facets();
    FacetRow.Length length =
        new FacetRow.Length(
            facets.minLength().orElse(0), facets.maxLength().orElse(Long.MAX_VALUE));
    return new FacetRow(
        length.min() > 0 || facets.maxLength().isPresent() ? Optional.of(length) : Optional.empty(),
        facets.min().map(bound -> bound(type, bound)),
        facets.max().map(bound -> bound(type, bound)),
        facets.totalDigits(),
        facets.fractionDigits(),
        facets.patterns().stream()
            .map(pattern -> PatternRow.of(binding.values(), pattern))
            .toList(),
        binding.values().enumeration(type).stream()
            .map(choice -> ConstantRow.of(binding, choice.type(), choice))
            .toList());
  }

  private FacetRow.Bound bound(SimpleType type, Facets.Bound bound) {
    return new FacetRow.Bound(
        ConstantRow.of(binding, type.id(), binding.values().bound(type, bound)), bound.inclusive());
  }
}
