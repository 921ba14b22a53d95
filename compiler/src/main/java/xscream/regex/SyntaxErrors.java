package xscream.regex;

import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;

/** Stops at the parser's first error, and words it for the author of the pattern. */
final class SyntaxErrors extends BaseErrorListener {
  @Override
  public void syntaxError(
      Recognizer<?, ?> parser,
      Object offending,
      int line,
      int column,
      String message,
      RecognitionException cause) {
    Token token = (Token) offending;
    TokenStream tokens = ((Parser) parser).getTokenStream();
    throw new RegexException(explain(token, tokens), token.getStartIndex());
  }

  private static String explain(Token token, TokenStream tokens) {
    String text = token.getText();
    return switch (token.getType()) {
      case Token.EOF -> endsInsideClass(tokens) ? "missing ']'" : "missing ')'";
      case RegexLexer.BAD_ESCAPE -> explainEscape(text);
      case RegexLexer.CLOSE -> "')' closes no group";
      case RegexLexer.OPTIONAL, RegexLexer.STAR, RegexLexer.PLUS, RegexLexer.QUANTITY ->
          "'" + text + "' must follow a character, a class or a group";
      case RegexLexer.STRAY ->
          text.equals("{")
              ? "'{' must start a count such as {2,5}, or be escaped"
              : "'" + text + "' must be escaped";
      case RegexLexer.CLASS_OPEN ->
          "'[' must be escaped in a class, unless it starts a subtraction";
      case RegexLexer.CLASS_CLOSE -> "a character class must not be empty";
      default ->
          tokens.get(token.getTokenIndex() - 1).getType() == RegexLexer.CLASS_CLOSE
              ? "a subtraction must come last in its class"
              : "'-' must be escaped, unless it joins two characters or is first or last in a class";
    };
  }

  private static String explainEscape(String escape) {
    return switch (escape) {
      case "\\" -> "nothing follows the last backslash";
      case "\\p", "\\P" -> escape + " needs a name in braces, such as {Lu} or {IsGreek}";
      default -> "XML Schema has no escape " + escape;
    };
  }

  private static boolean endsInsideClass(TokenStream tokens) {
    return !((RegexLexer) tokens.getTokenSource())._modeStack.isEmpty();
  }
}
