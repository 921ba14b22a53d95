package xscream.xpath;

import java.util.Optional;
import java.util.stream.Stream;
import xscream.identity.NameTest;
import xscream.schema.Location;
import xscream.schema.SchemaException;
import xscream.schema.Texts;
import xscream.schema.XpathExpression;

/**
 * A compiled test.
 *
 * @param text what messages quote of it
 */
public record Program(String text, Location location, Operation root, Reach reach) {
  private static final int LONGEST_QUOTE = 240;

  /** That of a last alternative without a test. */
  public static final Program OTHERWISE =
      new Program(
          "true()", Location.BUILT_IN, Operation.truth(true), Reaches.of(Operation.truth(true)));

  /**
   * Compiles a test.
   *
   * @throws SchemaException if it is wrong, or uses what the runtime does not have
   */
  public static Program of(XpathExpression test, Role role) {
    Context context = new Context(test, role);
    Operation root = new Translator(context).translate(Syntax.parse(context));
    if (depthOf(root) > Syntax.MAX_DEPTH) {
      throw Syntax.tooDeep(context);
    }
    String text = test.source().text().strip().replaceAll("\\s*\\n\\s*|\\s{3,}", " ");
    return new Program(
        Texts.shortened(text, LONGEST_QUOTE), test.source().location(), root, Reaches.of(root));
  }

  /** Its file and line. */
  public Optional<String> source() {
    return location.brief();
  }

  public Stream<Operation> operations() {
    return allOf(root);
  }

  /** The namespaces that it compares names with. */
  public Stream<String> namespaces() {
    return operations()
        .map(each -> each.test().name())
        .map(NameTest::namespace)
        .flatMap(Optional::stream);
  }

  private static Stream<Operation> allOf(Operation operation) {
    return Stream.concat(
        Stream.of(operation), operation.operands().stream().flatMap(Program::allOf));
  }

  private static int depthOf(Operation operation) {
    return 1 + operation.operands().stream().mapToInt(Program::depthOf).max().orElse(0);
  }
}
