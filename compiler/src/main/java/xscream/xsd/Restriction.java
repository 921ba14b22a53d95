package xscream.xsd;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import xscream.schema.Facets;
import xscream.schema.Facets.Bound;
import xscream.schema.Facets.Choice;
import xscream.schema.Facets.Enumeration;
import xscream.schema.Facets.WhiteSpace;
import xscream.schema.Literal;
import xscream.schema.TypeId;

/**
 * The facets of one xs:restriction, read from the source because Xerces rewrites their values.
 *
 * @param owner the type that it defines
 */
record Restriction(TypeId owner, Node node, Components components) {

  /** Xerces has checked that each facet here is at least as strict as the one it replaces. */
  Facets applyTo(Facets base) {
    return new Facets(
        keyword("whiteSpace").map(WhiteSpace::valueOf).orElse(base.whiteSpace()),
        length("minLength", base.minLength()),
        length("maxLength", base.maxLength()),
        Stream.concat(base.patterns().stream(), pattern().stream()).toList(),
        enumeration().or(base::enumeration),
        bound("min").or(base::min),
        bound("max").or(base::max),
        digits("totalDigits", base.totalDigits()),
        digits("fractionDigits", base.fractionDigits()),
        keyword("explicitTimezone")
            .map(Facets.ExplicitTimezone::valueOf)
            .orElse(base.explicitTimezone()),
        Stream.concat(base.assertions().stream(), components.tests(node, "assertion")).toList());
  }

  private static Literal value(Node facet) {
    return facet.literal("value").orElseThrow();
  }

  private Optional<String> keyword(String kind) {
    return node.child(kind)
        .flatMap(facet -> facet.attribute("value"))
        .map(value -> value.toUpperCase(Locale.ROOT));
  }

  private OptionalLong length(String kind, OptionalLong inherited) {
    return node.child("length")
        .or(() -> node.child(kind))
        .flatMap(facet -> Counts.read(facet, "value", Long.MAX_VALUE))
        .map(OptionalLong::of)
        .orElse(inherited);
  }

  private OptionalInt digits(String kind, OptionalInt inherited) {
    return node.child(kind)
        .flatMap(facet -> Counts.read(facet, "value", Integer.MAX_VALUE))
        .map(count -> OptionalInt.of(count.intValue()))
        .orElse(inherited);
  }

  private Optional<Literal> pattern() {
    String joined =
        node.children("pattern").map(facet -> value(facet).text()).collect(Collectors.joining("|"));
    return node.child("pattern")
        .map(first -> new Literal(joined, first.namespaces(), first.location()));
  }

  private Optional<Enumeration> enumeration() {
    List<Choice> choices =
        node.children("enumeration")
            .map(facet -> new Choice(value(facet), facet.documentation()))
            .toList();
    return choices.isEmpty() ? Optional.empty() : Optional.of(new Enumeration(owner, choices));
  }

  private Optional<Bound> bound(String end) {
    return node.child(end + "Inclusive")
        .map(facet -> new Bound(value(facet), true))
        .or(() -> node.child(end + "Exclusive").map(facet -> new Bound(value(facet), false)));
  }
}
