package xscream.identity;

import java.util.List;
import java.util.Optional;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import xscream.identity.IdentityPathParser.AttributeContext;
import xscream.identity.IdentityPathParser.NameTestContext;
import xscream.identity.IdentityPathParser.StepContext;
import xscream.schema.Literal;
import xscream.schema.SchemaException;
import xscream.schema.XpathExpression;

/** Parses the XPaths of identity constraints. A bad one throws {@link SchemaException}. */
@SuppressWarnings("checkstyle:AbbreviationAsWordInName")
public final class XPaths {
  private final Literal xpath;
  private final String defaultNamespace;
  private final String role;

  private XPaths(XpathExpression expression, String role) {
    this.xpath = expression.source();
    this.defaultNamespace = expression.defaultNamespace();
    this.role = role;
  }

  /** The alternatives of an xs:selector. */
  public static List<NodePath> selector(XpathExpression xpath) {
    XPaths reader = new XPaths(xpath, "selector");
    return reader.parser().selector().selectorPath().stream()
        .map(path -> reader.path(path.anyDepth() != null, path.step(), null))
        .toList();
  }

  /** The alternatives of an xs:field. */
  public static List<NodePath> field(XpathExpression xpath) {
    XPaths reader = new XPaths(xpath, "field");
    return reader.parser().field().fieldPath().stream()
        .map(path -> reader.path(path.anyDepth() != null, path.step(), path.attribute()))
        .toList();
  }

  private IdentityPathParser parser() {
    IdentityPathLexer lexer = new IdentityPathLexer(CharStreams.fromString(xpath.text()));
    IdentityPathParser parser = new IdentityPathParser(new CommonTokenStream(lexer));
    parser.removeErrorListeners();
    parser.addErrorListener(
        new BaseErrorListener() {
          @Override
          public void syntaxError(
              Recognizer<?, ?> recognizer,
              Object symbol,
              int line,
              int column,
              String message,
              RecognitionException cause) {
            throw unexpected((Token) symbol);
          }
        });
    return parser;
  }

  private NodePath path(
      boolean anyDepth, List<StepContext> steps, @Nullable AttributeContext attribute) {
    return new NodePath(
        anyDepth,
        steps.stream()
            .filter(step -> step.nameTest() != null)
            .map(step -> nameTest(step.nameTest(), defaultNamespace))
            .toList(),
        Optional.ofNullable(attribute).map(last -> nameTest(last.nameTest(), "")));
  }

  /** The binding of the empty prefix does not apply. */
  private NameTest nameTest(NameTestContext test, String unprefixed) {
    String text = test.getText();
    int colon = text.indexOf(':');
    Optional<String> local = Optional.of(text.substring(colon + 1)).filter(s -> !s.equals("*"));
    if (colon < 0) {
      return new NameTest(local.isPresent() ? Optional.of(unprefixed) : Optional.empty(), local);
    }
    String prefix = text.substring(0, colon);
    String namespace = xpath.namespaces().get(prefix);
    if (namespace == null) {
      throw error("the prefix '" + prefix + "' is not declared");
    }
    return new NameTest(Optional.of(namespace), local);
  }

  private SchemaException unexpected(Token token) {
    return error(
        token.getType() == Token.EOF
            ? "it ends too early"
            : "XML Schema's subset of XPath does not allow '%s' at character %d"
                .formatted(token.getText(), token.getStartIndex() + 1));
  }

  private SchemaException error(String reason) {
    return new SchemaException(
        xpath.location(), "bad " + role + " '" + xpath.text() + "': " + reason);
  }
}
