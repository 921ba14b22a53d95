package xscream.value;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import xscream.regex.Automaton;
import xscream.regex.Regex;
import xscream.regex.RegexException;
import xscream.schema.Builtin;
import xscream.schema.Facets;
import xscream.schema.Literal;
import xscream.schema.Name;
import xscream.schema.Schema;
import xscream.schema.SchemaException;
import xscream.schema.SimpleType;
import xscream.schema.TypeId;
import xscream.schema.XsdVersion;

/**
 * Reads the literals of one schema as values, by the rules of its version of XSD. Any method throws
 * {@link SchemaException} if it meets a bad facet, a year past 32 bits, or a duration past 64 bits
 * of months or seconds that no other member of a union takes. A reader keeps caches, and is for one
 * thread.
 */
public final class ValueReader {
  private final Schema schema;
  private final Map<String, Automaton> automata = new HashMap<>();
  private final Map<TypeId, Choices> choicesByOwner = new HashMap<>();

  private record Choices(List<Constant> constants, Set<ValueKey> keys) {}

  /** Does no work until it is asked. */
  public ValueReader(Schema schema) {
    this.schema = schema;
  }

  /**
   * Checks the syntax of every pattern, and reads every bound, enumeration, default and fixed
   * value.
   */
  public void checkAll() {
    new LiteralCheck(schema, this).run();
  }

  /** The compiled pattern. Patterns with the same text share one. */
  public Automaton automaton(Literal pattern) {
    try {
      return automata.computeIfAbsent(pattern.text(), Regex::compile);
    } catch (RegexException e) {
      throw Messages.badPattern(pattern, e);
    }
  }

  /** The literal as a value of a simple type, or empty if it is not valid for that type. */
  public Optional<Constant> read(TypeId simpleType, Literal literal) {
    return namingLimits(literal, () -> validate(simpleType, literal));
  }

  /**
   * The canonical spelling of a value, or its text where XSD 1.0 defines none. In 1.1 the text
   * always serves.
   */
  public String canonical(Constant constant) {
    return schema.version() == XsdVersion.V1_1
        ? constant.text()
        : Canonical.spell(constant, schema);
  }

  /** A bound of an atomic type, read as its primitive type with no facets applied. */
  public Constant bound(SimpleType type, Facets.Bound bound) {
    Builtin primitive = ((SimpleType.Atomic) type.variety()).builtin().primitive();
    return namingLimits(bound.value(), () -> parseAtom(type, primitive, bound.value()))
        .orElseThrow(() -> Messages.badValue("bound", bound.value(), primitive.localName()));
  }

  /** The value of each choice of the type's enumeration, in order; none if it has no such facet. */
  public List<Constant> enumeration(SimpleType type) {
    return type.facets().enumeration().map(facet -> choices(facet).constants()).orElse(List.of());
  }

  private static Optional<Constant> namingLimits(
      Literal literal, Supplier<Optional<Constant>> reading) {
    try {
      return reading.get();
    } catch (LimitException e) {
      throw Messages.pastLimit(literal, e);
    }
  }

  private Optional<Constant> validate(TypeId simpleType, Literal literal) {
    SimpleType type = schema.simpleType(simpleType);
    return parse(type, literal).filter(constant -> meetsFacets(type, constant));
  }

  private Optional<Constant> parse(SimpleType type, Literal literal) {
    if (type.variety() instanceof SimpleType.Atomic atomic) {
      return parseAtom(type, atomic.builtin(), literal);
    } else if (type.variety() instanceof SimpleType.ListOf list) {
      return parseList(type, list.item(), literal);
    }
    return parseUnion(((SimpleType.Union) type.variety()).members(), literal);
  }

  private Optional<Constant> parseAtom(SimpleType type, Builtin builtin, Literal literal) {
    String text = Spaces.normalize(literal.text(), type.facets().whiteSpace());
    return Atoms.parse(builtin, text, literal.namespaces(), schema.version())
        .filter(value -> builtin != Builtin.NOTATION || isNotation((Value.Qualified) value))
        .map(value -> new Constant(text, type.id(), 0, value));
  }

  private boolean isNotation(Value.Qualified name) {
    return schema.notations().contains(new Name(name.namespace(), name.local()));
  }

  private Optional<Constant> parseList(SimpleType type, TypeId itemType, Literal literal) {
    List<String> words = Spaces.words(literal.text());
    List<Constant> items = new ArrayList<>();
    for (String word : words) {
      Optional<Constant> item =
          validate(itemType, new Literal(word, literal.namespaces(), literal.location()));
      if (item.isEmpty()) {
        return item;
      }
      items.add(item.get());
    }
    var value = new Value.Items(List.copyOf(items));
    return Optional.of(new Constant(String.join(" ", words), type.id(), 0, value));
  }

  /** Like the runtime, passes over a member for which the value is too large. */
  private Optional<Constant> parseUnion(List<TypeId> members, Literal literal) {
    Optional<LimitException> passed = Optional.empty();
    for (int i = 0; i < members.size(); i++) {
      try {
        Optional<Constant> taken = validate(members.get(i), literal);
        if (taken.isPresent()) {
          Constant member = taken.get();
          return Optional.of(new Constant(member.text(), member.type(), i + 1, member.value()));
        }
      } catch (LimitException e) {
        passed = Optional.of(e);
      }
    }
    if (passed.isPresent()) {
      throw passed.get();
    }
    return Optional.empty();
  }

  private boolean meetsFacets(SimpleType type, Constant constant) {
    Facets facets = type.facets();
    Value value = constant.value();
    return Sizes.fit(value, facets)
        && hasWantedZone(value, facets.explicitTimezone())
        && facets.min().map(min -> isInside(value, Order.GREATER, type, min)).orElse(true)
        && facets.max().map(max -> isInside(value, Order.LESS, type, max)).orElse(true)
        && facets.enumeration().map(facet -> isChoice(constant, facet)).orElse(true)
        && facets.patterns().stream().allMatch(p -> automaton(p).matches(constant.text()));
  }

  private static boolean hasWantedZone(Value value, Facets.ExplicitTimezone wanted) {
    return wanted == Facets.ExplicitTimezone.OPTIONAL
        || (value instanceof Value.Moment moment && moment.zone().isPresent())
            == (wanted == Facets.ExplicitTimezone.REQUIRED);
  }

  private boolean isInside(Value value, Order side, SimpleType type, Facets.Bound bound) {
    Order order = Order.of(value, bound(type, bound).value());
    return order == side || (order == Order.EQUAL && bound.inclusive());
  }

  private boolean isChoice(Constant constant, Facets.Enumeration facet) {
    return choices(facet).keys().contains(ValueKey.of(constant, schema));
  }

  private Choices choices(Facets.Enumeration facet) {
    // Not computeIfAbsent: reading these may add the choices of the base type.
    Choices choices = choicesByOwner.get(facet.owner());
    if (choices == null) {
      choices = readChoices(facet);
      choicesByOwner.put(facet.owner(), choices);
    }
    return choices;
  }

  private Choices readChoices(Facets.Enumeration facet) {
    TypeId base = schema.type(facet.owner()).base();
    List<Constant> constants = new ArrayList<>();
    Set<ValueKey> keys = new HashSet<>();
    for (Facets.Choice choice : facet.choices()) {
      Constant constant =
          read(base, choice.value())
              .orElseThrow(
                  () -> Messages.badValue("enumerated value", choice.value(), schema.type(base)));
      constants.add(constant);
      keys.add(ValueKey.of(constant, schema));
    }
    return new Choices(List.copyOf(constants), keys);
  }
}
