package xscream.binding;

import java.math.BigInteger;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import xscream.schema.Facets;
import xscream.schema.SimpleType;
import xscream.value.Value;
import xscream.value.ValueReader;

/** The least and the greatest value that the facets of an integer type allow. */
public record IntegerRange(Optional<BigInteger> min, Optional<BigInteger> max) {
  /** Past this many digits, totalDigits bounds nothing that a machine integer holds. */
  private static final int MOST_DIGITS = 20;

  /** The range of a type derived from xs:integer. */
  public static IntegerRange of(SimpleType type, ValueReader values) {
    Facets facets = type.facets();
    Optional<BigInteger> nines =
        facets.totalDigits().stream()
            .filter(digits -> digits <= MOST_DIGITS)
            .mapToObj(digits -> BigInteger.TEN.pow(digits).subtract(BigInteger.ONE))
            .findAny();
    Stream<BigInteger> mins = facets.min().stream().map(bound -> inclusive(type, bound, values, 1));
    Stream<BigInteger> maxes =
        facets.max().stream().map(bound -> inclusive(type, bound, values, -1));
    Optional<BigInteger> min =
        Stream.concat(mins, nines.map(BigInteger::negate).stream()).reduce(BigInteger::max);
    Optional<BigInteger> max = Stream.concat(maxes, nines.stream()).reduce(BigInteger::min);
    return new IntegerRange(min, max);
  }

  private static BigInteger inclusive(
      SimpleType type, Facets.Bound bound, ValueReader values, int inward) {
    BigInteger value = ((Value.Decimal) values.bound(type, bound).value()).value().toBigInteger();
    return bound.inclusive() ? value : value.add(BigInteger.valueOf(inward));
  }

  /** The smallest machine integer that holds the range. */
  Optional<Representation> fitting() {
    if (min.isEmpty() || max.isEmpty()) {
      return Optional.empty();
    }
    boolean signed = min.get().signum() < 0;
    int needed = Math.max(min.get().bitLength(), max.get().bitLength()) + (signed ? 1 : 0);
    return IntStream.of(Byte.SIZE, Short.SIZE, Integer.SIZE, Long.SIZE)
        .filter(bits -> bits >= needed)
        .<Representation>mapToObj(
            bits -> new Representation.Whole(bits, signed || (bits == Long.SIZE && needed < bits)))
        .findFirst();
  }
}
