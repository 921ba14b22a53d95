package xscream.plan;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import xscream.binding.Representation;
import xscream.regex.Run;
import xscream.schema.Builtin;
import xscream.schema.Literal;

/**
 * The inline way to read the usual spellings of a simple type. It may refuse a valid value, which
 * then goes to the general reader, but never takes an invalid one.
 */
public sealed interface Shortcut {
  /**
   * Printable ASCII.
   *
   * @param named whether its built-in type, such as xs:NCName, has a syntax to check
   * @param runs if present, the text is scanned as these, and so matches its one pattern
   * @param patterns DFAs that the text must match
   */
  record Text(
      long minLength,
      long maxLength,
      boolean collapsed,
      boolean named,
      boolean uri,
      Optional<List<Run>> runs,
      List<Literal> patterns)
      implements Shortcut {}

  /** An enumeration of strings; {@code words} if they are few and each fits a machine word. */
  record Choice(Representation.Enumeration form, boolean words) implements Shortcut {}

  /** An integer from {@code min} to {@code max}. */
  record Whole(long min, long max) implements Shortcut {}

  /** A decimal of at most {@code scale} places, with units below 10 to the {@code digits}. */
  record Decimal(
      int scale, OptionalInt digits, Optional<Limit<Long>> min, Optional<Limit<Long>> max)
      implements Shortcut {}

  /** A finite float or double. */
  record Floating(Builtin builtin, Optional<Limit<Double>> min, Optional<Limit<Double>> max)
      implements Shortcut {}

  /** A boolean, date or dateTime without facets. */
  record Unchecked(Builtin builtin) implements Shortcut {}

  /** One end of a range. */
  record Limit<T>(T value, boolean inclusive) {}
}
