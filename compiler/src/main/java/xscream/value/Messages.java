package xscream.value;

import xscream.regex.RegexException;
import xscream.schema.Literal;
import xscream.schema.SchemaException;
import xscream.schema.Type;

/** Words the faults of literals. */
final class Messages {
  private static final int MAX_QUOTED = 100;

  private Messages() {}

  static SchemaException badPattern(Literal pattern, RegexException cause) {
    return error("pattern", pattern, "cannot be used: " + cause.getMessage());
  }

  static SchemaException pastLimit(Literal literal, LimitException cause) {
    return error("value", literal, "is past a limit: " + cause.getMessage());
  }

  static SchemaException badValue(String role, Literal literal, Type type) {
    return badValue(role, literal, nameOf(type));
  }

  static SchemaException badValue(String role, Literal literal, String type) {
    return error(role, literal, "is not a valid value of " + type);
  }

  static SchemaException badCanonical(String role, Literal literal, String canonical, Type type) {
    return error(
        role,
        literal,
        "has the canonical spelling \"%s\", which XSD 1.0 requires to be a valid value of %s too;"
                .formatted(excerpt(canonical), nameOf(type))
            + " let the pattern allow that spelling, or remove the "
            + role);
  }

  private static String nameOf(Type type) {
    return type.name().map(name -> name.local()).orElse("its type");
  }

  private static SchemaException error(String role, Literal literal, String fault) {
    return new SchemaException(
        literal.location(), "the " + role + " \"" + excerpt(literal.text()) + "\" " + fault);
  }

  /** Keeps a message on one line of modest length. */
  private static String excerpt(String text) {
    String shown =
        text.codePointCount(0, text.length()) > MAX_QUOTED
            ? text.substring(0, text.offsetByCodePoints(0, MAX_QUOTED)) + "..."
            : text;
    return shown.replace("\n", "&#10;").replace("\r", "&#13;");
  }
}
