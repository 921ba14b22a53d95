package xscream.xpath;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import xscream.regex.Cases;
import xscream.regex.RegexException;
import xscream.regex.Search;
import xscream.schema.Name;
import xscream.schema.SchemaException;
import xscream.xpath.Operation.Code;
import xscream.xpath.Operation.ItemTest;
import xscream.xpath.Operation.Occurrence;

/**
 * Turns the calls of XPath into those of the runtime, with defaults filled in and constants folded.
 */
final class Calls {
  private static final String FUNCTIONS = "http://www.w3.org/2005/xpath-functions";
  private static final String CODE_POINTS = FUNCTIONS + "/collation/codepoint";
  private static final Operation FOCUS = Operation.of(Code.FOCUS);
  private static final Pattern PART =
      Pattern.compile(
          "(year|month|day)-from-date(?:Time)?|(hours|minutes|seconds)-from-(?:time|dateTime|duration)"
              + "|(year|month|day)s-from-duration|(timezone)-from-(?:date|time|dateTime)");

  /** Without an argument, these take the context item. */
  private static final Set<Function> OF_FOCUS =
      Set.of(
          Function.NUMBER,
          Function.STRING,
          Function.ROOT,
          Function.NAME,
          Function.LOCAL_NAME,
          Function.NAMESPACE_URI);

  /** These may name a collation after their other arguments. */
  private static final Set<Function> COLLATING =
      Set.of(
          Function.DISTINCT_VALUES,
          Function.INDEX_OF,
          Function.MIN,
          Function.MAX,
          Function.STARTS_WITH,
          Function.ENDS_WITH,
          Function.CONTAINS,
          Function.SUBSTRING_BEFORE,
          Function.SUBSTRING_AFTER,
          Function.COMPARE);

  private final Context context;

  Calls(Context context) {
    this.context = context;
  }

  /** One call as it is written. {@code atTop} says that the focus is the tested element. */
  private record Call(String name, List<Operation> arguments, boolean atTop) {}

  Operation of(String written, List<Operation> arguments, boolean atTop) {
    Name name = context.resolve(written, FUNCTIONS);
    Call call = new Call(name.local(), arguments, atTop);
    if (name.namespace().equals(Name.XSD)) {
      return cast(Code.CAST, context.type(written), Occurrence.AT_MOST_ONCE, only(call));
    }
    return Optional.of(call)
        .filter(unused -> name.namespace().equals(FUNCTIONS))
        .flatMap(
            unused ->
                constant(call).or(() -> rewritten(call)).or(() -> part(call)).or(() -> plain(call)))
        .orElseThrow(() -> context.unsupported("the function " + written + "()"));
  }

  /** Only a literal can become a qualified name, and its prefix is the schema's. */
  Operation cast(Code code, AtomType type, Occurrence occurrence, Operation operand) {
    if (!type.isCastTarget()) {
      throw context.error("nothing can be cast to xs:" + type.localName());
    }
    if (!type.equals(AtomType.QNAME) || operand.string().isEmpty()) {
      return Operation.of(code, occurrence, ItemTest.of(type), List.of(operand));
    }
    if (code == Code.CASTABLE) {
      throw context.unsupported("a literal that is 'castable as xs:QName'");
    }
    String written = operand.string().get().strip();
    return Operation.of(
        Code.CALL, Function.QNAME, string(context.resolve(written).namespace()), string(written));
  }

  /** The implicit time zone is UTC, and a test has no collection. */
  private Optional<Operation> constant(Call call) {
    Optional<Operation> found =
        switch (call.name()) {
          case "true", "false" -> Optional.of(Operation.truth(call.name().equals("true")));
          case "default-collation" -> Optional.of(string(CODE_POINTS));
          case "static-base-uri" -> Optional.of(castTo("anyURI", string(schemaFile())));
          case "implicit-timezone" -> Optional.of(castTo("dayTimeDuration", string("PT0S")));
          case "collection" -> Optional.of(Operation.of(Code.SEQUENCE));
          case "current-dateTime" -> Optional.of(now());
          case "current-date" -> Optional.of(castTo("date", now()));
          case "current-time" -> Optional.of(castTo("time", now()));
          default -> Optional.empty();
        };
    if (found.isPresent() && !call.arguments().isEmpty()) {
      throw wrongCount(call);
    }
    return found;
  }

  private Optional<Operation> rewritten(Call call) {
    return switch (call.name()) {
      case "not" -> Optional.of(Operation.of(Code.NOT, only(call)));
      case "matches" -> Optional.of(search(call, Function.MATCHES, 2));
      case "tokenize" -> Optional.of(search(call, Function.TOKENIZE, 2));
      case "replace" -> Optional.of(search(call, Function.REPLACE, 3));
      case "lower-case" ->
          Optional.of(call(Function.LOWER_CASE, only(call)).withWords(Cases.toLower()));
      case "upper-case" ->
          Optional.of(call(Function.UPPER_CASE, only(call)).withWords(Cases.toUpper()));
      case "base-uri" -> Optional.of(ofTestedElement(call, Function.BASE_URI));
      case "in-scope-prefixes" -> Optional.of(ofTestedElement(call, Function.IN_SCOPE_PREFIXES));
      case "resolve-QName" -> Optional.of(ofTestedElement(call, Function.RESOLVE_QNAME));
      default -> Optional.empty();
    };
  }

  /** Such as year-from-date. */
  private Optional<Operation> part(Call call) {
    Matcher match = PART.matcher(call.name());
    if (!match.matches()) {
      return Optional.empty();
    }
    String part =
        Stream.of(1, 2, 3, 4)
            .flatMap(group -> Stream.ofNullable(match.group(group)))
            .findFirst()
            .orElseThrow();
    AtomType type = new AtomType(call.name().substring(call.name().lastIndexOf('-') + 1));
    Function function = Function.valueOf(part.toUpperCase(Locale.ROOT));
    return Optional.of(Operation.of(Code.CALL, function, ItemTest.of(type), List.of(only(call))));
  }

  /** A function that the runtime has under its own name. */
  private Optional<Operation> plain(Call call) {
    return Stream.of(Function.values())
        .filter(
            function ->
                function.compareTo(Function.CURRENT_DATE_TIME) < 0
                    && nameOf(function).equals(call.name()))
        .findFirst()
        .map(
            function -> Operation.of(Code.CALL, function, ItemTest.NONE, operands(call, function)));
  }

  private static String nameOf(Function function) {
    return function.name().toLowerCase(Locale.ROOT).replace('_', '-').replace("qname", "QName");
  }

  private List<Operation> operands(Call call, Function function) {
    List<Operation> given = call.arguments();
    if (given.isEmpty() && OF_FOCUS.contains(function)) {
      return List.of(FOCUS);
    }
    if (given.isEmpty()
        && (function == Function.STRING_LENGTH || function == Function.NORMALIZE_SPACE)) {
      return List.of(call(Function.STRING, FOCUS));
    }
    if (function.takes(given.size())) {
      return given;
    }
    if (!COLLATING.contains(function) || !function.takes(given.size() - 1)) {
      throw wrongCount(call);
    }
    if (!given.get(given.size() - 1).string().equals(Optional.of(CODE_POINTS))) {
      throw context.unsupported("a collation other than that of code points");
    }
    return given.subList(0, given.size() - 1);
  }

  /** The pattern is the second argument, and the flags come after the {@code required} ones. */
  private Operation search(Call call, Function function, int required) {
    List<Operation> given = call.arguments();
    if (given.size() != required && given.size() != required + 1) {
      throw wrongCount(call);
    }
    String pattern = constantText(call, given.get(1));
    String flags = given.size() > required ? constantText(call, given.get(required)) : "";
    try {
      Search search = Search.of(pattern, flags);
      if (function != Function.MATCHES && search.matchesEmpty()) {
        throw context.error(
            "the pattern '" + pattern + "' of " + call.name() + "() matches the empty string");
      }
      List<Operation> operands =
          Stream.concat(Stream.of(given.get(0)), given.subList(2, required).stream()).toList();
      return Operation.of(Code.CALL, function, ItemTest.NONE, operands).withWords(search.words());
    } catch (RegexException e) {
      SchemaException error =
          context.error("the pattern '" + pattern + "' is not usable: " + e.getMessage());
      error.initCause(e);
      throw error;
    }
  }

  private String constantText(Call call, Operation operation) {
    if (operation.is(Function.CONCAT)) {
      return String.join(
          "", operation.operands().stream().map(part -> constantText(call, part)).toList());
    }
    return operation
        .string()
        .orElseThrow(
            () ->
                context.unsupported(call.name() + "() with a pattern or flags that are computed"));
  }

  /** Only the tested element's bindings are at hand, so the last argument must be that element. */
  private Operation ofTestedElement(Call call, Function function) {
    List<Operation> given =
        call.arguments().isEmpty() && function == Function.BASE_URI
            ? List.of(FOCUS)
            : call.arguments();
    if (!function.takes(given.size() - 1)) {
      throw wrongCount(call);
    }
    if (!call.atTop() || !given.get(given.size() - 1).equals(FOCUS)) {
      throw context.unsupported(call.name() + "() of another node than the tested element");
    }
    return Operation.of(Code.CALL, function, ItemTest.NONE, given.subList(0, given.size() - 1));
  }

  private Operation only(Call call) {
    if (call.arguments().size() != 1) {
      throw wrongCount(call);
    }
    return call.arguments().get(0);
  }

  private SchemaException wrongCount(Call call) {
    int count = call.arguments().size();
    return context.error(
        "%s() with %d argument%s is not supported"
            .formatted(call.name(), count, count == 1 ? "" : "s"));
  }

  /** Without its folder, so that the output does not depend on that. */
  private String schemaFile() {
    String source = context.test().source().location().brief().orElse(":");
    return source.substring(0, source.lastIndexOf(':'));
  }

  private Operation castTo(String type, Operation operand) {
    return cast(Code.CAST, new AtomType(type), Occurrence.ONCE, operand);
  }

  private static Operation now() {
    return Operation.of(Code.CALL, Function.CURRENT_DATE_TIME);
  }

  private static Operation call(Function function, Operation operand) {
    return Operation.of(Code.CALL, function, operand);
  }

  private static Operation string(String text) {
    return Operation.literal(AtomType.STRING, text);
  }
}
