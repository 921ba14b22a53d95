package xscream.regex;

import static xscream.regex.Expression.UNBOUNDED;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import xscream.regex.Expression.Choice;
import xscream.regex.Expression.OneOf;
import xscream.regex.Expression.Repeat;
import xscream.regex.Expression.Sequence;

/** Recognizes the patterns that need no automaton on printable ASCII, U+0020 to U+007E. */
public final class Runs {
  /** Past this, code for each run is no better than a table. */
  private static final int MAX_RUNS = 32;

  private static final CodePointSet PRINTABLE = CodePointSet.range(' ', '~');

  private Runs() {}

  /**
   * The pattern as a sequence of runs, if it has that form. Let each run in turn take as many
   * characters as it may: a text of printable ASCII matches exactly if each gets its minimum and
   * nothing is left. The runs say nothing about other text.
   *
   * @throws RegexException if the pattern is misspelled
   */
  public static Optional<List<Run>> of(String pattern) {
    return flatten(Syntax.parse(pattern))
        .filter(Runs::isGreedyExact)
        .map(spans -> spans.stream().map(Span::toRun).toList());
  }

  /** A run in the making. Its counts saturate at UNBOUNDED. */
  private record Span(CodePointSet set, long min, long max) {
    Span {
      min = Math.min(min, UNBOUNDED);
      max = Math.min(max, UNBOUNDED);
    }

    Run toRun() {
      List<Range> ranges =
          IntStream.range(0, set.rangeCount())
              .mapToObj(i -> new Range((char) set.first(i), (char) set.last(i)))
              .toList();
      return new Run(ranges, (int) min, (int) max);
    }
  }

  private static Optional<List<Span>> flatten(Expression expression) {
    if (expression instanceof Sequence sequence) {
      return concatenate(sequence.parts());
    } else if (expression instanceof Repeat repeat) {
      return repeat.max() == 0
          ? Optional.of(List.of())
          : flatten(repeat.body()).flatMap(body -> repeat(body, repeat.min(), repeat.max()));
    }
    return singleCharacter(expression)
        .map(PRINTABLE::intersect)
        .filter(set -> !set.isEmpty())
        .map(set -> List.of(new Span(set, 1, 1)));
  }

  /** The set of a class, or of a choice between classes. */
  private static Optional<CodePointSet> singleCharacter(Expression expression) {
    if (expression instanceof Choice choice) {
      List<CodePointSet> sets = new ArrayList<>();
      for (Expression branch : choice.branches()) {
        singleCharacter(branch).ifPresent(sets::add);
      }
      return sets.size() == choice.branches().size()
          ? Optional.of(CodePointSet.union(sets))
          : Optional.empty();
    }
    return expression instanceof OneOf one ? Optional.of(one.set()) : Optional.empty();
  }

  private static Optional<List<Span>> concatenate(List<Expression> parts) {
    List<Span> spans = new ArrayList<>();
    for (Expression part : parts) {
      Optional<List<Span>> flat = flatten(part);
      if (flat.isEmpty()) {
        return flat;
      }
      flat.get().forEach(span -> append(spans, span));
    }
    return ifShort(spans);
  }

  private static Optional<List<Span>> repeat(List<Span> body, int min, int max) {
    if (body.size() == 1 && (min == max || hasNoGaps(body.get(0), min))) {
      Span span = body.get(0);
      return Optional.of(List.of(new Span(span.set(), span.min() * min, span.max() * max)));
    }
    if (min != max || max > MAX_RUNS) {
      return Optional.empty();
    }
    List<Span> spans = new ArrayList<>();
    for (int i = 0; i < max; i++) {
      body.forEach(span -> append(spans, span));
    }
    return ifShort(spans);
  }

  /** Whether the lengths of {@code count} and one more copies touch; later ones then do too. */
  private static boolean hasNoGaps(Span span, int count) {
    return span.min() * (count + 1L) <= span.max() * count + 1;
  }

  /** Joins neighbours of one class, which makes {@code \d+\d} fit for greedy matching. */
  private static void append(List<Span> spans, Span span) {
    int last = spans.size() - 1;
    if (last >= 0 && spans.get(last).set().equals(span.set())) {
      Span before = spans.get(last);
      spans.set(last, new Span(span.set(), before.min() + span.min(), before.max() + span.max()));
    } else {
      spans.add(span);
    }
  }

  private static Optional<List<Span>> ifShort(List<Span> spans) {
    return spans.size() <= MAX_RUNS ? Optional.of(spans) : Optional.empty();
  }

  /** Whether no run of variable length can take a character that might start what follows it. */
  private static boolean isGreedyExact(List<Span> spans) {
    CodePointSet following = CodePointSet.anyOf("");
    for (int i = spans.size() - 1; i >= 0; i--) {
      Span span = spans.get(i);
      if (span.min() < span.max() && !span.set().intersect(following).isEmpty()) {
        return false;
      }
      following = span.min() > 0 ? span.set() : CodePointSet.union(List.of(span.set(), following));
    }
    return true;
  }
}
