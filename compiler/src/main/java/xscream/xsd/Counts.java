package xscream.xsd;

import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Occurrence counts, lengths and numbers of digits. XML Schema puts no limit on them, while Xerces
 * holds them in an int. It gets stand-ins for the huge ones, which compare as the true values do.
 */
final class Counts {
  private static final BigInteger LARGEST_KEPT = BigInteger.ONE.shiftLeft(30);
  private static final Pattern INTEGER = Pattern.compile("[+-]?[0-9]+");
  private static final Set<String> FACETS =
      Set.of("length", "minLength", "maxLength", "totalDigits", "fractionDigits");

  private final List<BigInteger> huge;

  Counts(List<Node> nodes) {
    huge =
        nodes.stream()
            .flatMap(
                node ->
                    Stream.of("minOccurs", "maxOccurs", "value")
                        .flatMap(attribute -> hugeCount(node, attribute).stream()))
            .distinct()
            .sorted()
            .toList();
  }

  /** What Xerces gets in place of an attribute, if that is a huge count. */
  Optional<String> standIn(Node node, String attribute) {
    return hugeCount(node, attribute).map(count -> standIn(Collections.binarySearch(huge, count)));
  }

  private static String standIn(int rank) {
    return String.valueOf(LARGEST_KEPT.intValue() + 1 + rank);
  }

  /** Spells the count that a stand-in stands for. Any other text stays as it is. */
  String restore(String text) {
    for (int rank = 0; rank < huge.size(); rank++) {
      if (text.equals(standIn(rank))) {
        return huge.get(rank).toString();
      }
    }
    return text;
  }

  /** The true value of a count, but no more than {@code limit}. Empty if it is not a number. */
  static Optional<Long> read(Node node, String attribute, long limit) {
    return integer(node, attribute).map(count -> count.min(BigInteger.valueOf(limit)).longValue());
  }

  private static Optional<BigInteger> hugeCount(Node node, String attribute) {
    boolean isCount =
        attribute.equals("value") ? FACETS.contains(node.kind()) : attribute.endsWith("Occurs");
    return isCount
        ? integer(node, attribute).filter(count -> count.compareTo(LARGEST_KEPT) > 0)
        : Optional.empty();
  }

  private static Optional<BigInteger> integer(Node node, String attribute) {
    return node.attribute(attribute).filter(INTEGER.asMatchPredicate()).map(BigInteger::new);
  }
}
