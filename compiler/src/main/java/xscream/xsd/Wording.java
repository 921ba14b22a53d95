package xscream.xsd;

import java.text.MessageFormat;
import java.util.List;
import java.util.Locale;
import java.util.ResourceBundle;
import java.util.regex.Pattern;
import org.apache.xerces.impl.xs.XSMessageFormatter;

/** Puts Xerces' complaints into words that a schema's author knows. */
final class Wording {
  private record Rewrite(Pattern pattern, String replacement) {
    Rewrite(String pattern, String replacement) {
      this(Pattern.compile(pattern), replacement);
    }
  }

  private static final ResourceBundle OURS =
      ResourceBundle.getBundle("xscream.xsd.messages", Locale.ROOT);

  /** Xerces' spellings of names and wildcards, and the codes of the messages that it nests. */
  private static final List<Rewrite> IN_ARGUMENTS =
      List.of(
          new Rewrite("^(cvc-[\\w.-]+|UndeclaredPrefix): ", ""),
          new Rewrite("#AnonType_[^\\s']*", "(anonymous)"),
          new Rewrite("_fn3dktizrknc9pi", ""),
          new Rewrite("^WC\\[(.*)]$", "the wildcard $1"),
          new Rewrite("^\"([^\"]*)\":", "{$1}"));

  /** Only these rules spell a name as "namespace,local" or ":local". Others may quote any value. */
  private static final Pattern RULES_ON_GLOBALS =
      Pattern.compile("(sch|st|ct|mg)-props.*|e-props-correct.6|src-(redefine|attribute_group).*");

  private static final List<Rewrite> IN_GLOBALS =
      List.of(new Rewrite("^[,:]", ""), new Rewrite("^(.+),([^,]+)$", "{$1}$2"));

  /** The code, openings that the location makes needless, and the specification's braces. */
  private static final List<Rewrite> IN_MESSAGES =
      List.of(
          new Rewrite("^[\\w.-]+:[: ]+", ""),
          new Rewrite("^(Complex Type Definition Representation )?Error for type '[^']*'\\. +", ""),
          new Rewrite("^(In the definition of|For type) [^\\s,]+, ", ""),
          new Rewrite("(?<= )\\{([a-z ]+)}", "$1"),
          new Rewrite("[,. ]+$", ""));

  private Wording() {}

  /** One line. */
  static String of(String rule, List<String> arguments) {
    List<Rewrite> inNames = RULES_ON_GLOBALS.matcher(rule).matches() ? IN_GLOBALS : List.of();
    Object[] plain =
        arguments.stream().map(text -> rewrite(rewrite(text, IN_ARGUMENTS), inNames)).toArray();
    String message =
        OURS.containsKey(rule)
            ? new MessageFormat(OURS.getString(rule), Locale.ROOT).format(plain)
            : rewrite(
                new XSMessageFormatter().formatMessage(Locale.ROOT, rule, plain), IN_MESSAGES);
    return uncapitalize(message).replaceAll("\\.$", "").replaceAll("\\s+", " ");
  }

  private static String rewrite(String text, List<Rewrite> rewrites) {
    String result = text;
    for (Rewrite rewrite : rewrites) {
      result = rewrite.pattern().matcher(result).replaceAll(rewrite.replacement());
    }
    return result;
  }

  private static String uncapitalize(String message) {
    return Character.toLowerCase(message.charAt(0)) + message.substring(1);
  }
}
