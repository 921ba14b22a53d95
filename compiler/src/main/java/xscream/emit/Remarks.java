package xscream.emit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import xscream.binding.Binding;
import xscream.binding.Declaration;
import xscream.binding.Field;
import xscream.binding.IntegerRange;
import xscream.binding.Representation;
import xscream.schema.Builtin;
import xscream.schema.ComplexType;
import xscream.schema.Facets;
import xscream.schema.Location;
import xscream.schema.Origin;
import xscream.schema.Schema;
import xscream.schema.SimpleType;
import xscream.schema.Texts;
import xscream.schema.Type;
import xscream.schema.ValueConstraint;

/** The comments that let people read the header in place of the schema. */
final class Remarks {
  private static final int LONGEST_FACT = 50;
  private static final int LONGEST_NOTE = 100;
  private static final int LONGEST_DOCUMENTATION = 1500;
  private static final Set<Builtin> OBVIOUS =
      Set.of(
          Builtin.STRING,
          Builtin.BOOLEAN,
          Builtin.DECIMAL,
          Builtin.FLOAT,
          Builtin.DOUBLE,
          Builtin.DURATION,
          Builtin.DATE_TIME,
          Builtin.TIME,
          Builtin.DATE);

  private final Binding binding;

  Remarks(Binding binding) {
    this.binding = binding;
  }

  /** The words of a type's documentation, then where it stands. */
  static List<String> words(Origin origin) {
    String text =
        Texts.shortened(Quoting.comment(origin.documentation()), LONGEST_DOCUMENTATION)
            + " "
            + origin.location().brief().orElse("");
    return Stream.of(Quoting.comment(text).split(" ")).filter(word -> !word.isEmpty()).toList();
  }

  /** The first sentence of some documentation. */
  static Optional<String> note(String documentation) {
    String sentence = Quoting.comment(documentation).replaceFirst("(?<=[a-z]{2}[.]) \\p{Lu}.*", "");
    return Optional.of(Texts.shortened(sentence, LONGEST_NOTE)).filter(text -> !text.isEmpty());
  }

  Optional<String> of(Field field) {
    List<String> facts = new ArrayList<>();
    field.declaration().ifPresent(found -> addName(facts, field, found));
    if (field.remarks().optional() && field.has().isEmpty()) {
      facts.add("optional");
    }
    Type type = binding.schema().type(field.type());
    if (field.isOpen()) {
      facts.add("the children that only open content allows");
    } else if (field.form() == Field.Form.ANY) {
      facts.add(
          type instanceof ComplexType && !type.id().equals(Schema.ANY_TYPE)
              ? binding.symbols().type(type.id()) + " or a type derived from it"
              : "of any type");
    } else if (type instanceof SimpleType simple) {
      facts.addAll(facets(simple));
    }
    field.remarks().constraint().map(Remarks::constraint).ifPresent(facts::add);
    Stream<String> note = note(field.remarks().documentation()).stream();
    String text =
        Stream.concat(Stream.of(String.join(", ", facts)), note)
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining(". "));
    return Optional.of(Quoting.comment(text)).filter(found -> !found.isEmpty());
  }

  private static String constraint(ValueConstraint constraint) {
    String word = constraint.fixed() ? "always" : "default";
    return word + " \"" + brief(constraint.value().text()) + "\"";
  }

  private static String brief(String text) {
    return Texts.shortened(text, LONGEST_FACT);
  }

  private static void addName(List<String> facts, Field field, Declaration declaration) {
    String local = declaration.name().local();
    String member = field.array().map(Field.Array::member).orElse(field.member());
    if (declaration.attribute()) {
      facts.add("@" + local);
    } else if (field.array().filter(Field.Array::tagged).isPresent()) {
      facts.add(declaration.symbol());
    } else if (!declaration.equals(Declaration.ANY) && !local.equals(member)) {
      facts.add("<" + local + ">");
    }
  }

  /** What a type asks beyond its C type. */
  List<String> facets(SimpleType type) {
    Facets facets = type.facets();
    List<String> facts = new ArrayList<>();
    if (binding.forms().of(type.id()) instanceof Representation.Enumeration) {
      return facts;
    }
    if (type.variety() instanceof SimpleType.Atomic atomic
        && isWorthNaming(atomic.builtin(), type)) {
      facts.add("xs:" + atomic.builtin().localName());
    }
    range(type).ifPresent(facts::add);
    length(facets).ifPresent(facts::add);
    facets.totalDigits().ifPresent(digits -> facts.add("up to " + digits + " digits"));
    facets.fractionDigits().ifPresent(digits -> facts.add("up to " + digits + " places"));
    facets.patterns().stream()
        .filter(pattern -> !pattern.location().equals(Location.BUILT_IN))
        .forEach(pattern -> facts.add("pattern " + brief(pattern.text())));
    if (facets.explicitTimezone() != Facets.ExplicitTimezone.OPTIONAL) {
      facts.add(
          facets.explicitTimezone() == Facets.ExplicitTimezone.REQUIRED
              ? "with a zone"
              : "without a zone");
    }
    facets.enumeration().map(Remarks::choices).ifPresent(facts::add);
    return facts;
  }

  private static Optional<String> length(Facets facets) {
    long min = facets.minLength().orElse(0);
    if (facets.maxLength().isEmpty()) {
      return facets.minLength().isEmpty() ? Optional.empty() : Optional.of("length >= " + min);
    }
    long max = facets.maxLength().getAsLong();
    return Optional.of("length " + (min == max ? "" : min + "..") + max);
  }

  private static String choices(Facets.Enumeration enumeration) {
    Stream<String> texts = enumeration.choices().stream().map(choice -> choice.value().text());
    return "one of " + brief(texts.collect(Collectors.joining(" | ")));
  }

  /** Whether the C type leaves it open, as xs_string does for xs:token. */
  private boolean isWorthNaming(Builtin builtin, SimpleType type) {
    return !OBVIOUS.contains(builtin)
        && !(binding.forms().of(type.id()) instanceof Representation.Whole);
  }

  private Optional<String> range(SimpleType type) {
    Facets facets = type.facets();
    if (Stream.concat(facets.min().stream(), facets.max().stream())
        .allMatch(bound -> bound.value().location().equals(Location.BUILT_IN))) {
      return Optional.empty();
    }
    if (binding.forms().of(type.id()) instanceof Representation.Whole) {
      IntegerRange range = IntegerRange.of(type, binding.values());
      return Optional.of(range.min().orElseThrow() + ".." + range.max().orElseThrow());
    }
    Stream<String> min =
        facets.min().stream()
            .map(bound -> (bound.inclusive() ? ">= " : "> ") + bound.value().text());
    Stream<String> max =
        facets.max().stream()
            .map(bound -> (bound.inclusive() ? "<= " : "< ") + bound.value().text());
    return Optional.of(Stream.concat(min, max).collect(Collectors.joining(" and ")));
  }
}
