package xscream.tables;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** The facets that remain to be checked of a value. */
public record FacetRow(
    Optional<Length> length,
    Optional<Bound> min,
    Optional<Bound> max,
    OptionalInt totalDigits,
    OptionalInt fractionDigits,
    List<PatternRow> patterns,
    List<ConstantRow> choices) {
  static final FacetRow NONE =
      new FacetRow(
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          OptionalInt.empty(),
          OptionalInt.empty(),
          List.of(),
          List.of());

  /** Long.MAX_VALUE is no limit. */
  public record Length(long min, long max) {}

  /** An end of the allowed range. */
  public record Bound(ConstantRow value, boolean inclusive) {}
}
