package xscream.plan;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import xscream.binding.Binding;
import xscream.binding.IntegerRange;
import xscream.binding.Representation;
import xscream.plan.Shortcut.Limit;
import xscream.regex.Automaton;
import xscream.regex.Run;
import xscream.regex.Runs;
import xscream.schema.Builtin;
import xscream.schema.Facets;
import xscream.schema.Literal;
import xscream.schema.SimpleType;
import xscream.value.Value;

/** Finds the inline reader of a simple type, where its facets allow one. */
public final class Shortcuts {
  private static final int MOST_WORDS = 16;
  private static final int MOST_DIGITS = 18;
  private static final int MOST_RANGES = 3;

  /**
   * A run is measured this many bytes at once, and must start within as many of the value's start.
   */
  private static final int RUN = 32;

  private static final Set<Builtin> TEXTS =
      Set.of(
          Builtin.ANY_SIMPLE_TYPE,
          Builtin.ANY_ATOMIC_TYPE,
          Builtin.STRING,
          Builtin.NORMALIZED_STRING,
          Builtin.TOKEN,
          Builtin.ANY_URI);
  private static final Set<Builtin> NAMES =
      Set.of(
          Builtin.LANGUAGE,
          Builtin.NMTOKEN,
          Builtin.NAME,
          Builtin.NCNAME,
          Builtin.ID,
          Builtin.IDREF);

  private final Binding binding;

  public Shortcuts(Binding binding) {
    this.binding = binding;
  }

  /** Empty if only the general reader will do. */
  public Optional<Shortcut> of(SimpleType type) {
    Facets facets = type.facets();
    if (binding.hasAssertions(type.id())) {
      return Optional.empty();
    }
    if (binding.forms().of(type.id()) instanceof Representation.Enumeration form) {
      boolean fit =
          form.values().stream()
              .allMatch(
                  value -> value.text().getBytes(StandardCharsets.UTF_8).length <= Long.BYTES);
      return Optional.of(new Shortcut.Choice(form, fit && form.values().size() <= MOST_WORDS));
    }
    if (!(type.variety() instanceof SimpleType.Atomic atomic) || facets.enumeration().isPresent()) {
      return Optional.empty();
    }
    Builtin builtin = atomic.builtin();
    if (TEXTS.contains(builtin) || NAMES.contains(builtin)) {
      return text(facets, builtin);
    }
    if (!facets.patterns().isEmpty()
        || facets.explicitTimezone() != Facets.ExplicitTimezone.OPTIONAL) {
      return Optional.empty();
    }
    return switch (builtin.primitive()) {
      case DECIMAL ->
          builtin == Builtin.DECIMAL
              ? decimal(type)
              : whole(IntegerRange.of(type, binding.values()));
      case FLOAT, DOUBLE -> floating(type, builtin);
      case BOOLEAN, DATE, DATE_TIME ->
          facets.min().isEmpty() && facets.max().isEmpty()
              ? Optional.of(new Shortcut.Unchecked(builtin))
              : Optional.empty();
      default -> Optional.empty();
    };
  }

  private Optional<Shortcut> text(Facets facets, Builtin builtin) {
    List<Literal> patterns = facets.patterns();
    if (!patterns.stream()
        .allMatch(pattern -> binding.values().automaton(pattern) instanceof Automaton.Dfa)) {
      return Optional.empty();
    }
    Optional<List<Run>> runs =
        patterns.size() == 1
            ? Runs.of(patterns.get(0).text()).flatMap(Shortcuts::scannable)
            : Optional.empty();
    boolean spaces =
        runs.map(found -> found.stream().anyMatch(run -> run.ranges().get(0).low() == ' '))
            .orElse(true);
    return Optional.of(
        new Shortcut.Text(
            facets.minLength().orElse(0),
            facets.maxLength().orElse(Long.MAX_VALUE),
            spaces && !NAMES.contains(builtin) && facets.whiteSpace() == Facets.WhiteSpace.COLLAPSE,
            NAMES.contains(builtin),
            builtin == Builtin.ANY_URI,
            runs,
            runs.isPresent() ? List.of() : patterns));
  }

  /** Runs that stay inside the window and cannot swallow markup. */
  private static Optional<List<Run>> scannable(List<Run> runs) {
    List<Run> capped = new ArrayList<>();
    int offset = 0;
    for (Run run : runs) {
      boolean markup =
          run.ranges().stream()
              .anyMatch(
                  range -> "<&\"]".chars().anyMatch(c -> c >= range.low() && c <= range.high()));
      if (markup || offset > RUN || run.min() > RUN || run.ranges().size() > MOST_RANGES) {
        return Optional.empty();
      }
      capped.add(new Run(run.ranges(), run.min(), Math.min(run.max(), RUN)));
      offset += Math.min(run.max(), RUN);
    }
    return Optional.of(capped);
  }

  private static Optional<Shortcut> whole(IntegerRange range) {
    BigInteger most = BigInteger.valueOf(Long.MAX_VALUE);
    BigInteger min = range.min().orElse(most.negate()).max(most.negate());
    BigInteger max = range.max().orElse(most).min(most);
    return min.compareTo(max) > 0
        ? Optional.empty()
        : Optional.of(new Shortcut.Whole(min.longValueExact(), max.longValueExact()));
  }

  /** A bound with a fraction is rounded inwards. */
  private Optional<Limit<BigInteger>> integerLimit(
      SimpleType type, Optional<Facets.Bound> facet, RoundingMode inwards) {
    return facet.map(
        bound -> {
          BigDecimal exact = ((Value.Decimal) binding.values().bound(type, bound).value()).value();
          BigDecimal rounded = exact.setScale(0, inwards);
          return new Limit<>(
              rounded.toBigIntegerExact(), bound.inclusive() || rounded.compareTo(exact) != 0);
        });
  }

  private Optional<Shortcut> decimal(SimpleType type) {
    Facets facets = type.facets();
    Optional<Limit<BigInteger>> min = integerLimit(type, facets.min(), RoundingMode.CEILING);
    Optional<Limit<BigInteger>> max = integerLimit(type, facets.max(), RoundingMode.FLOOR);
    int boundDigits =
        Stream.concat(min.stream(), max.stream())
            .map(Limit::value)
            .filter(value -> value.signum() != 0)
            .mapToInt(value -> value.abs().toString().length())
            .max()
            .orElse(0);
    int total = facets.totalDigits().orElse(MOST_DIGITS);
    int scale =
        Math.min(
            MOST_DIGITS - boundDigits,
            Math.min(total, facets.fractionDigits().orElse(MOST_DIGITS)));
    if (scale < 0) {
      return Optional.empty();
    }
    Function<Limit<BigInteger>, Limit<Long>> narrow =
        limit -> new Limit<>(limit.value().longValueExact(), limit.inclusive());
    return Optional.of(
        new Shortcut.Decimal(
            scale,
            total < MOST_DIGITS ? OptionalInt.of(total) : OptionalInt.empty(),
            min.map(narrow),
            max.map(narrow)));
  }

  private Optional<Shortcut> floating(SimpleType type, Builtin builtin) {
    Function<Facets.Bound, Limit<Double>> limit =
        bound ->
            new Limit<>(
                ((Value.Floating) binding.values().bound(type, bound).value()).value(),
                bound.inclusive());
    Optional<Limit<Double>> min = type.facets().min().map(limit);
    Optional<Limit<Double>> max = type.facets().max().map(limit);
    // Under -ffast-math, C takes a subnormal bound for zero.
    double least = builtin == Builtin.FLOAT ? Float.MIN_NORMAL : Double.MIN_NORMAL;
    boolean ordinary =
        Stream.concat(min.stream(), max.stream())
            .map(found -> Math.abs(found.value()))
            .allMatch(size -> Double.isFinite(size) && (size == 0 || size >= least));
    return ordinary ? Optional.of(new Shortcut.Floating(builtin, min, max)) : Optional.empty();
  }
}
