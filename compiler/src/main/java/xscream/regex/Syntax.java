package xscream.regex;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.Token;
import xscream.regex.Expression.Choice;
import xscream.regex.Expression.OneOf;
import xscream.regex.Expression.Repeat;
import xscream.regex.Expression.Sequence;

/** Turns the text of a pattern into an expression. */
final class Syntax {
  /** Bounds the recursion of the parser, and of all that walks an expression. */
  static final int MAX_NESTING = 100;

  private static final CodePointSet DOT = CodePointSet.anyOf("\n\r").complement();
  private static final BigInteger LARGEST_COUNT = BigInteger.valueOf(Expression.UNBOUNDED - 1);

  private Syntax() {}

  static Expression parse(String pattern) {
    return choice(tree(new CommonTokenStream(new RegexLexer(CharStreams.fromString(pattern)))));
  }

  static RegexParser.ChoiceContext tree(CommonTokenStream tokens) {
    tokens.fill();
    checkNesting(tokens.getTokens());
    var parser = new RegexParser(tokens);
    parser.removeErrorListeners();
    parser.addErrorListener(new SyntaxErrors());
    return parser.pattern().choice();
  }

  private static void checkNesting(List<Token> tokens) {
    int depth = 0;
    for (Token token : tokens) {
      depth +=
          switch (token.getType()) {
            case RegexLexer.OPEN, RegexLexer.CLASS_OPEN -> 1;
            case RegexLexer.CLOSE, RegexLexer.CLASS_CLOSE -> -1;
            default -> 0;
          };
      if (depth > MAX_NESTING) {
        throw error(token, "brackets nest deeper than the limit of " + MAX_NESTING);
      }
    }
  }

  private static Expression choice(RegexParser.ChoiceContext choice) {
    List<Expression> branches = new ArrayList<>();
    for (RegexParser.BranchContext branch : choice.branch()) {
      branches.add(branch(branch));
    }
    return branches.size() == 1 ? branches.get(0) : new Choice(List.copyOf(branches));
  }

  private static Expression branch(RegexParser.BranchContext branch) {
    List<Expression> parts = new ArrayList<>();
    for (RegexParser.PieceContext piece : branch.piece()) {
      Expression atom = atom(piece.atom(), UnaryOperator.identity());
      parts.add(piece.quantifier == null ? atom : repeat(atom, piece.quantifier));
    }
    return parts.size() == 1 ? parts.get(0) : new Sequence(List.copyOf(parts));
  }

  static Expression repeat(Expression body, Token quantifier) {
    return switch (quantifier.getType()) {
      case RegexLexer.OPTIONAL -> new Repeat(body, 0, 1);
      case RegexLexer.STAR -> new Repeat(body, 0, Expression.UNBOUNDED);
      case RegexLexer.PLUS -> new Repeat(body, 1, Expression.UNBOUNDED);
      default -> counted(body, quantifier);
    };
  }

  private static Expression counted(Expression body, Token quantity) {
    String text = quantity.getText();
    String[] counts = text.substring(1, text.length() - 1).split(",", 2);
    var min = new BigInteger(counts[0]);
    if (text.endsWith(",}")) {
      return new Repeat(body, saturate(min), Expression.UNBOUNDED);
    }
    var max = new BigInteger(counts[counts.length - 1]);
    if (min.compareTo(max) > 0) {
      throw error(quantity, "the counts of " + text + " are in the wrong order");
    }
    return new Repeat(body, saturate(min), saturate(max));
  }

  /** Loses nothing, since no automaton can count this far. */
  private static int saturate(BigInteger count) {
    return count.min(LARGEST_COUNT).intValue();
  }

  /** {@code widen} may add to each character and range that is written out, but to no escape. */
  static Expression atom(RegexParser.AtomContext atom, UnaryOperator<CodePointSet> widen) {
    return switch (atom.start.getType()) {
      case RegexLexer.OPEN -> choice(atom.choice());
      case RegexLexer.DOT -> new OneOf(DOT);
      case RegexLexer.SET_ESCAPE -> new OneOf(setEscape(atom.start));
      case RegexLexer.CLASS_OPEN -> new OneOf(charClass(atom.charClass(), widen));
      default -> new OneOf(widen.apply(CodePointSet.of(character(atom.start))));
    };
  }

  private static CodePointSet charClass(
      RegexParser.CharClassContext charClass, UnaryOperator<CodePointSet> widen) {
    List<CodePointSet> members = new ArrayList<>();
    charClass
        .group()
        .member()
        .forEach(
            member ->
                members.add(member.low == null ? member(member) : widen.apply(member(member))));
    if (!charClass.group().DASH().isEmpty()) {
      members.add(CodePointSet.of('-'));
    }
    CodePointSet listed = CodePointSet.union(members);
    CodePointSet set = charClass.start.getText().endsWith("^") ? listed.complement() : listed;
    return charClass.subtracted == null ? set : set.minus(charClass(charClass.subtracted, widen));
  }

  private static CodePointSet member(RegexParser.MemberContext member) {
    if (member.low == null) {
      return setEscape(member.start);
    }
    int low = character(member.low.start);
    int high = member.high == null ? low : character(member.high.start);
    if (low > high) {
      throw error(member.start, "the ends of " + member.getText() + " are in the wrong order");
    }
    return CodePointSet.range(low, high);
  }

  private static int character(Token token) {
    String text = token.getText();
    return token.getType() == RegexLexer.CHAR ? text.codePointAt(0) : Escapes.character(text);
  }

  private static CodePointSet setEscape(Token token) {
    return Escapes.set(token.getText())
        .orElseThrow(() -> error(token, token.getText() + " names no Unicode category or block"));
  }

  private static RegexException error(Token token, String message) {
    return new RegexException(message, token.getStartIndex());
  }
}
