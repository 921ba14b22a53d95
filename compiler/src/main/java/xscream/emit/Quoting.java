package xscream.emit;

import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.regex.Pattern;

/** The only ways by which text from a schema gets into C, so that it stays text. */
final class Quoting {
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\s\\p{Z}\\p{C}]+");
  private static final Pattern ACTIVE_PAIR = Pattern.compile("\\*(?=/)|/(?=\\*)|\\?(?=\\?)");

  private Quoting() {}

  /**
   * A string literal of the text's UTF-8. Octal escapes end by themselves; "?" could start a
   * trigraph.
   */
  static String string(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    StringBuilder literal = new StringBuilder("\"");
    byte last = 0;
    for (byte next : bytes) {
      if (next == '"' || next == '\\' || (next == '?' && last == '?')) {
        literal.append('\\').append((char) next);
      } else if (next >= ' ' && next <= '~') {
        literal.append((char) next);
      } else {
        literal.append(String.format(Locale.ROOT, "\\%03o", next & 0xFF));
      }
      last = next;
    }
    return literal.append('"').toString();
  }

  /** One line that cannot end a comment, or hide in it. */
  static String comment(String text) {
    return ACTIVE_PAIR.matcher(UNPRINTABLE.matcher(text).replaceAll(" ").strip()).replaceAll("$0 ");
  }

  static String character(char c) {
    return c == '\'' || c == '\\' ? "'\\" + c + "'" : "'" + c + "'";
  }
}
