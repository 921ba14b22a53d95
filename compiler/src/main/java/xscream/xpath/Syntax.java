package xscream.xpath;

import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;
import xscream.schema.SchemaException;

/** Parses a test, and stops at its first error. */
final class Syntax {
  /** As XS_DEEPEST_PROGRAM. */
  static final int MAX_DEPTH = 200;

  /** Bounds the recursion of the parser. A pair of brackets takes 14 rules. */
  private static final int MAX_OPEN_RULES = 900;

  private Syntax() {}

  static XpathParser.ExprContext parse(Context context) {
    var lexer = new XpathLexer(CharStreams.fromString(context.test().source().text()));
    var parser =
        new XpathParser(new CommonTokenStream(lexer)) {
          @Override
          public void enterRule(ParserRuleContext rule, int state, int index) {
            if (rule.depth() > MAX_OPEN_RULES) {
              throw tooDeep(context);
            }
            super.enterRule(rule, state, index);
          }
        };
    parser.removeErrorListeners();
    parser.addErrorListener(new Errors(context));
    return parser.test().expr();
  }

  static SchemaException tooDeep(Context context) {
    return context.error("expressions nest too deeply");
  }

  private static final class Errors extends BaseErrorListener {
    private final Context context;

    Errors(Context context) {
      this.context = context;
    }

    @Override
    public void syntaxError(
        Recognizer<?, ?> parser,
        Object offending,
        int line,
        int column,
        String message,
        RecognitionException cause) {
      Token token = (Token) offending;
      throw context.error(
          token.getType() == Token.EOF
              ? "the expression ends too early"
              : "XPath 2.0 allows no '%s' at character %d"
                  .formatted(token.getText(), token.getStartIndex() + 1));
    }
  }
}
