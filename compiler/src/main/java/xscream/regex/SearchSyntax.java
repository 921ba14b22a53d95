package xscream.regex;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.Token;

/**
 * The tokens of a pattern of XPath, as the grammar of XML Schema's patterns can take them. That has
 * no \$, and no ? that makes a quantifier reluctant.
 */
final class SearchSyntax extends RegexLexer {
  private static final Set<Integer> QUANTIFIERS = Set.of(OPTIONAL, STAR, PLUS, QUANTITY);

  private final Set<Token> reluctant = new HashSet<>();
  private final List<Token> taken = new ArrayList<>();

  /** With {@code dropsSpaces}, white space counts only inside classes. */
  SearchSyntax(String pattern, boolean dropsSpaces) {
    super(CharStreams.fromString(dropsSpaces ? withoutSpaces(pattern) : pattern));
  }

  RegexParser.ChoiceContext parse() {
    return Syntax.tree(new CommonTokenStream(this));
  }

  boolean isReluctant(Token quantifier) {
    return reluctant.contains(quantifier);
  }

  @Override
  public Token nextToken() {
    CommonToken token = (CommonToken) super.nextToken();
    if (token.getType() == OPTIONAL && !taken.isEmpty()) {
      Token last = taken.get(taken.size() - 1);
      if (QUANTIFIERS.contains(last.getType()) && reluctant.add(last)) {
        return nextToken();
      }
    }
    if (token.getType() == BAD_ESCAPE && token.getText().matches("\\\\[1-9]")) {
      throw new RegexException("back-references are not supported", token.getStartIndex());
    }
    if (token.getType() == BAD_ESCAPE && token.getText().equals("\\$")) {
      token.setType(CHAR_ESCAPE);
    }
    taken.add(token);
    return token;
  }

  private static String withoutSpaces(String pattern) {
    StringBuilder kept = new StringBuilder();
    int classDepth = 0;
    boolean isEscaped = false;
    for (int i = 0; i < pattern.length(); i++) {
      char character = pattern.charAt(i);
      if (classDepth > 0 || " \t\r\n".indexOf(character) < 0) {
        kept.append(character);
        classDepth += isEscaped ? 0 : Boolean.compare(character == '[', character == ']');
        isEscaped = !isEscaped && character == '\\';
      }
    }
    return kept.toString();
  }
}
