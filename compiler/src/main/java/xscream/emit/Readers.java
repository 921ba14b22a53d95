package xscream.emit;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import xscream.binding.Representation;
import xscream.plan.Shortcut;
import xscream.plan.Shortcuts;
import xscream.regex.Range;
import xscream.regex.Run;
import xscream.schema.SimpleType;
import xscream.schema.TypeId;
import xscream.tables.ValueKind;

/** The functions of one file of direct code that each read the values of one simple type. */
final class Readers {
  private final Context context;
  private final Shortcuts shortcuts;
  private final Map<TypeId, Reader> readers = new LinkedHashMap<>();

  /**
   * What values.stg spells.
   *
   * @param kind of the values that the scan gives
   * @param scan one of the records below, which tries the usual spellings
   */
  record Reader(
      String name,
      Optional<String> comment,
      String ctype,
      Optional<Ctypes.Kind> kind,
      Expr type,
      Optional<Record> scan) {}

  record PlainText(List<Record> checks) {}

  record RunsOfText(List<RunOf> runs, List<Record> checks) {}

  /** Three ranges as six characters, or one as two. A single character stands alone. */
  record RunOf(Optional<String> character, List<String> ends, boolean single, int min, int max) {}

  record Choice(List<Word> words) {}

  record Word(String literal, int enumerator) {}

  /** A call of xs_scan_NAME. A decimal may be read as an integer, and then is widened. */
  record Scanned(String scanner, String type, boolean widened, List<Record> checks) {
    boolean narrowed() {
      return type.equals("int64_t");
    }
  }

  record Compare(String subject, String relation, Expr bound) {}

  record CompareScaled(String relation, Expr bound) {}

  record Holds(String predicate) {}

  record HasSyntax(Expr type) {}

  record Matches(Expr pattern) {}

  Readers(Context context) {
    this.context = context;
    this.shortcuts = new Shortcuts(context.binding());
  }

  /** The name of the function for a type, which this file then has. */
  String of(TypeId type) {
    return readers
        .computeIfAbsent(type, id -> reader(context.binding().schema().simpleType(id)))
        .name();
  }

  List<Reader> all() {
    return List.copyOf(readers.values());
  }

  private Reader reader(SimpleType type) {
    Optional<String> comment =
        new Remarks(context.binding())
            .facets(type).stream()
                .reduce((first, second) -> first + ", " + second)
                .map(Quoting::comment);
    Optional<Shortcut> shortcut = shortcuts.of(type);
    return new Reader(
        context.privateName("value_", type),
        comment,
        context.ctypes().of(type.id()),
        shortcut.map(unused -> context.ctypes().kind(type.id())),
        context.simple(type.id()),
        shortcut.map(found -> scan(type, found)));
  }

  private Record scan(SimpleType type, Shortcut shortcut) {
    Ctypes.Kind kind = context.ctypes().kind(type.id());
    if (shortcut instanceof Shortcut.Text text) {
      return text(type, text);
    } else if (shortcut instanceof Shortcut.Choice choice) {
      List<Representation.Enumerator> values = choice.words() ? choice.form().values() : List.of();
      return new Choice(
          IntStream.range(0, values.size())
              .mapToObj(i -> new Word(Quoting.string(values.get(i).text()), i + 1))
              .toList());
    } else if (shortcut instanceof Shortcut.Whole whole) {
      return whole(whole, kind.equals(Ctypes.Kind.of(ValueKind.DECIMAL)));
    } else if (shortcut instanceof Shortcut.Decimal decimal) {
      return decimal(decimal);
    } else if (shortcut instanceof Shortcut.Floating floating) {
      return new Scanned(
          kind.type(),
          kind.type(),
          false,
          limits(
              floating.min(),
              floating.max(),
              (relation, bound) -> new Compare("value", relation, Expr.floating(bound))));
    }
    return new Scanned(kind.member(), kind.type(), false, List.of());
  }

  private static <T> List<Record> limits(
      Optional<Shortcut.Limit<T>> min,
      Optional<Shortcut.Limit<T>> max,
      BiFunction<String, T, Record> check) {
    return Stream.concat(
            min.stream().map(limit -> check.apply(limit.inclusive() ? ">=" : ">", limit.value())),
            max.stream().map(limit -> check.apply(limit.inclusive() ? "<=" : "<", limit.value())))
        .toList();
  }

  private Record text(SimpleType type, Shortcut.Text text) {
    List<Record> checks = new ArrayList<>();
    if (text.minLength() > 0) {
      checks.add(new Compare("end - p", ">=", Expr.number(text.minLength())));
    }
    if (text.maxLength() < Integer.MAX_VALUE) {
      checks.add(new Compare("end - p", "<=", Expr.number(text.maxLength())));
    }
    if (text.collapsed()) {
      checks.add(new Holds("xs_is_collapsed"));
    }
    if (text.named()) {
      checks.add(new HasSyntax(context.simple(type.id())));
    }
    if (text.uri()) {
      checks.add(new Holds("xs_is_uri"));
    }
    text.patterns()
        .forEach(pattern -> checks.add(new Matches(context.pattern(type.id(), pattern))));
    return text.runs()
        .<Record>map(runs -> new RunsOfText(runs.stream().map(Readers::run).toList(), checks))
        .orElse(new PlainText(checks));
  }

  private static RunOf run(Run run) {
    List<Range> ranges = run.ranges();
    Range first = ranges.get(0);
    boolean literal =
        ranges.size() == 1 && first.low() == first.high() && run.min() == 1 && run.max() == 1;
    List<String> ends =
        IntStream.range(0, ranges.size() == 1 ? 1 : 3)
            .mapToObj(i -> ranges.get(Math.min(i, ranges.size() - 1)))
            .flatMap(
                range -> Stream.of(Quoting.character(range.low()), Quoting.character(range.high())))
            .toList();
    return new RunOf(
        literal ? Optional.of(ends.get(0)) : Optional.empty(),
        ends,
        ranges.size() == 1,
        run.min(),
        run.max());
  }

  private static Record whole(Shortcut.Whole whole, boolean widened) {
    List<Record> checks = new ArrayList<>();
    if (whole.min() != 0 && whole.min() != -Long.MAX_VALUE) {
      checks.add(new Compare("value", ">=", Expr.number(whole.min())));
    }
    if (whole.max() != Long.MAX_VALUE) {
      checks.add(new Compare("value", "<=", Expr.number(whole.max())));
    }
    return new Scanned(whole.min() >= 0 ? "natural" : "integer", "int64_t", widened, checks);
  }

  private static Record decimal(Shortcut.Decimal decimal) {
    List<Record> checks =
        new ArrayList<>(
            List.of(new Compare("value.private_scale", "<=", Expr.number(decimal.scale()))));
    decimal
        .digits()
        .ifPresent(
            digits -> {
              long power = BigInteger.TEN.pow(digits).longValueExact();
              checks.add(new Compare("value.private_.units", "<", Expr.number(power)));
              checks.add(new Compare("value.private_.units", ">", Expr.number(-power)));
            });
    checks.addAll(
        limits(
            decimal.min(),
            decimal.max(),
            (relation, bound) ->
                bound == 0
                    ? new Compare("value.private_.units", relation, Expr.number(0))
                    : new CompareScaled(relation, Expr.number(bound))));
    return new Scanned("decimal", "xs_decimal", false, checks);
  }
}
