package xscream.regex;

import java.util.List;
import java.util.function.Consumer;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

/**
 * What XSD 1.1 allows in a pattern and 1.0 does not: a dash after a range or a class escape, and
 * blocks that Unicode does not have.
 */
public final class NewerSyntax {
  private NewerSyntax() {}

  /** The same pattern in the syntax of 1.0. One that is wrong in 1.1 stays wrong. */
  public static String respell(String pattern, Consumer<String> unknownBlocks) {
    List<? extends Token> tokens = new RegexLexer(CharStreams.fromString(pattern)).getAllTokens();
    StringBuilder text = new StringBuilder();
    int classDepth = 0;
    boolean inRange = false;
    boolean mayStartRange = false;
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      int type = token.getType();
      boolean isInside =
          i > 0
              && tokens.get(i - 1).getType() != RegexLexer.CLASS_OPEN
              && tokens.get(i - 1).getType() != RegexLexer.DASH;
      if (type == RegexLexer.DASH && isInside && !mayStartRange && startsMember(tokens, i + 1)) {
        text.append("\\-");
      } else if (type == RegexLexer.SET_ESCAPE && isUnknownBlock(token.getText())) {
        unknownBlocks.accept(token.getText());
        text.append(classDepth > 0 ? "\\s\\S" : "[\\s\\S]");
      } else {
        text.append(token.getText());
      }
      boolean startsRange = type == RegexLexer.DASH && mayStartRange;
      mayStartRange = isCharacter(type) && !inRange;
      inRange = startsRange;
      classDepth +=
          (type == RegexLexer.CLASS_OPEN ? 1 : 0) - (type == RegexLexer.CLASS_CLOSE ? 1 : 0);
    }
    return text.toString();
  }

  private static boolean isCharacter(int type) {
    return type == RegexLexer.CHAR || type == RegexLexer.CHAR_ESCAPE;
  }

  private static boolean startsMember(List<? extends Token> tokens, int index) {
    return index < tokens.size()
        && (isCharacter(tokens.get(index).getType())
            || tokens.get(index).getType() == RegexLexer.SET_ESCAPE);
  }

  private static boolean isUnknownBlock(String escape) {
    return escape.matches("..\\{Is.+") && Escapes.set(escape).isEmpty();
  }
}
