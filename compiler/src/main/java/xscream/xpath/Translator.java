package xscream.xpath;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import xscream.schema.Name;
import xscream.xpath.Operation.Axis;
import xscream.xpath.Operation.Code;
import xscream.xpath.Operation.ItemTest;
import xscream.xpath.Operation.Occurrence;
import xscream.xpath.Operation.Operator;
import xscream.xpath.Operation.Relation;
import xscream.xpath.Operation.Sort;

/** Turns a parse tree into operations, and resolves its names. */
final class Translator extends XpathBaseVisitor<Operation> {
  private static final List<String> GENERAL_RELATIONS = List.of("=", "!=", "<", "<=", ">", ">=");
  private static final Map<String, Relation> NODE_RELATIONS =
      Map.of("is", Relation.EQ, "<<", Relation.LT, ">>", Relation.GT);
  private static final Map<String, Operator> SIGNS =
      Map.of("+", Operator.ADD, "-", Operator.SUBTRACT, "*", Operator.MULTIPLY);
  private static final Map<String, Occurrence> OCCURRENCES =
      Map.of("?", Occurrence.AT_MOST_ONCE, "+", Occurrence.AT_LEAST_ONCE, "*", Occurrence.FREELY);
  private static final Operation ANY_DEPTH =
      Operation.of(Code.STEP, Axis.DESCENDANT_OR_SELF, ItemTest.of(Sort.NODE), List.of());

  private final Context context;
  private final ItemTests tests;
  private final Calls calls;

  /** Those in scope, the innermost first. */
  private final List<Name> variables = new ArrayList<>();

  /** How many steps and predicates have moved the focus from the tested element. */
  private int focusDepth;

  Translator(Context context) {
    this.context = context;
    this.tests = new ItemTests(context);
    this.calls = new Calls(context);
  }

  Operation translate(ParseTree tree) {
    return Objects.requireNonNull(visit(tree));
  }

  private List<Operation> translateAll(List<? extends ParserRuleContext> trees) {
    List<Operation> operations = new ArrayList<>();
    for (ParserRuleContext tree : trees) {
      operations.add(translate(tree));
    }
    return operations;
  }

  private Operation joined(Code code, List<? extends ParserRuleContext> parts) {
    return parts.size() == 1 ? translate(parts.get(0)) : Operation.of(code, translateAll(parts));
  }

  @Override
  public Operation visitExpr(XpathParser.ExprContext expr) {
    return joined(Code.SEQUENCE, expr.single());
  }

  @Override
  public Operation visitLoop(XpathParser.LoopContext loop) {
    return bound(Code.FOR, loop.binding(), loop.single());
  }

  @Override
  public Operation visitQuantified(XpathParser.QuantifiedContext quantified) {
    Code code = quantified.SOME() == null ? Code.EVERY : Code.SOME;
    return bound(code, quantified.binding(), quantified.single());
  }

  private Operation bound(Code code, List<XpathParser.BindingContext> bindings, ParseTree body) {
    if (bindings.isEmpty()) {
      return translate(body);
    }
    if (variables.size() == Syntax.MAX_DEPTH) {
      throw Syntax.tooDeep(context);
    }
    Operation items = translate(bindings.get(0).single());
    variables.add(0, context.resolve(bindings.get(0).name().getText(), ""));
    Operation rest = bound(code, bindings.subList(1, bindings.size()), body);
    variables.remove(0);
    return Operation.of(code, items, rest);
  }

  @Override
  public Operation visitConditional(XpathParser.ConditionalContext choice) {
    Operation condition = translate(choice.expr());
    List<Operation> branches = translateAll(choice.single());
    return Operation.of(Code.IF, condition, branches.get(0), branches.get(1));
  }

  @Override
  public Operation visitDisjunction(XpathParser.DisjunctionContext disjunction) {
    return joined(Code.OR, disjunction.conjunction());
  }

  @Override
  public Operation visitConjunction(XpathParser.ConjunctionContext conjunction) {
    return joined(Code.AND, conjunction.comparison());
  }

  @Override
  public Operation visitComparison(XpathParser.ComparisonContext comparison) {
    List<Operation> sides = translateAll(comparison.range());
    if (sides.size() == 1) {
      return sides.get(0);
    }
    String sign = comparison.relation().getText();
    if (GENERAL_RELATIONS.contains(sign)) {
      Relation relation = List.of(Relation.values()).get(GENERAL_RELATIONS.indexOf(sign));
      return Operation.of(Code.COMPARE_ANY, relation, ItemTest.NONE, sides);
    }
    Relation ofNodes = NODE_RELATIONS.get(sign);
    return ofNodes == null
        ? Operation.of(Code.COMPARE_VALUES, Relation.valueOf(upper(sign)), ItemTest.NONE, sides)
        : Operation.of(Code.COMPARE_NODES, ofNodes, ItemTest.NONE, sides);
  }

  @Override
  public Operation visitRange(XpathParser.RangeContext range) {
    return joined(Code.RANGE, range.sum());
  }

  @Override
  public Operation visitSum(XpathParser.SumContext sum) {
    return fromTheLeft(translateAll(sum.product()), sum.operators);
  }

  @Override
  public Operation visitProduct(XpathParser.ProductContext product) {
    return fromTheLeft(translateAll(product.union()), product.operators);
  }

  @Override
  public Operation visitUnion(XpathParser.UnionContext union) {
    return joined(Code.UNION, union.intersection());
  }

  @Override
  public Operation visitIntersection(XpathParser.IntersectionContext intersection) {
    return fromTheLeft(translateAll(intersection.typed()), intersection.operators);
  }

  private Operation fromTheLeft(List<Operation> terms, List<Token> operators) {
    if (operators.size() > Syntax.MAX_DEPTH) {
      throw Syntax.tooDeep(context);
    }
    Operation left = terms.get(0);
    for (int i = 0; i < operators.size(); i++) {
      left = binary(operators.get(i), left, terms.get(i + 1));
    }
    return left;
  }

  private static Operation binary(Token operator, Operation left, Operation right) {
    String word = upper(operator.getText());
    if (operator.getType() == XpathLexer.INTERSECT || operator.getType() == XpathLexer.EXCEPT) {
      return Operation.of(Code.valueOf(word), left, right);
    }
    Operator sign = SIGNS.get(word);
    return Operation.of(Code.CALCULATE, sign == null ? Operator.valueOf(word) : sign, left, right);
  }

  @Override
  public Operation visitTyped(XpathParser.TypedContext typed) {
    Operation operand = translate(typed.signed());
    if (typed.cast != null) {
      operand = cast(Code.CAST, typed.cast, operand);
    }
    if (typed.castable != null) {
      operand = cast(Code.CASTABLE, typed.castable, operand);
    }
    if (typed.treat != null) {
      throw context.unsupported("'treat as'");
    }
    return typed.instance == null ? operand : instanceOf(typed.instance, operand);
  }

  private Operation cast(Code code, XpathParser.SingleTypeContext type, Operation operand) {
    Occurrence occurrence = type.optional == null ? Occurrence.ONCE : Occurrence.AT_MOST_ONCE;
    return calls.cast(code, context.type(type.name().getText()), occurrence, operand);
  }

  private Operation instanceOf(XpathParser.SequenceTypeContext type, Operation operand) {
    if (type.EMPTY_SEQUENCE() != null) {
      return Operation.of(Code.CALL, Function.EMPTY, operand);
    }
    Occurrence occurrence =
        OCCURRENCES.getOrDefault(
            type.occurrence == null ? "" : type.occurrence.getText(), Occurrence.ONCE);
    return Operation.of(Code.INSTANCE_OF, occurrence, tests.of(type), List.of(operand));
  }

  /** A factor keeps the sign of a zero, which a difference would not. */
  @Override
  public Operation visitSigned(XpathParser.SignedContext signed) {
    Operation operand = translate(signed.path());
    if (signed.signs.isEmpty()) {
      return operand;
    }
    boolean negates =
        signed.signs.stream().filter(sign -> sign.getText().equals("-")).count() % 2 == 1;
    Operation factor = Operation.literal(AtomType.INTEGER, negates ? "-1" : "1");
    return Operation.of(Code.CALCULATE, Operator.MULTIPLY, operand, factor);
  }

  @Override
  public Operation visitPath(XpathParser.PathContext path) {
    if (path.root == null) {
      return translate(path.steps());
    }
    if (path.steps() != null) {
      translate(path.steps()); // for its errors
    }
    return Operation.of(Code.DOCUMENT);
  }

  @Override
  public Operation visitSteps(XpathParser.StepsContext path) {
    List<Operation> steps = new ArrayList<>(List.of(translate(path.step(0))));
    focusDepth++;
    for (int i = 0; i < path.slashes.size(); i++) {
      addStep(steps, path.slashes.get(i).getText().equals("//"), translate(path.step(i + 1)));
    }
    focusDepth--;
    if (steps.size() > 1 && steps.get(0).code() == Code.FOCUS && steps.get(1).code() == Code.STEP) {
      steps.remove(0);
    }
    return steps.size() == 1 ? steps.get(0) : Operation.of(Code.PATH, steps);
  }

  /** Only a predicate could tell //a from descendant::a, which is much quicker. */
  private static void addStep(List<Operation> steps, boolean atAnyDepth, Operation step) {
    if (atAnyDepth && step.is(Axis.CHILD) && step.operands().isEmpty()) {
      steps.add(Operation.of(Code.STEP, Axis.DESCENDANT, step.test(), List.of()));
    } else {
      steps.addAll(atAnyDepth ? List.of(ANY_DEPTH, step) : List.of(step));
    }
  }

  @Override
  public Operation visitStep(XpathParser.StepContext step) {
    List<Operation> operands = new ArrayList<>();
    if (step.primary() != null) {
      operands.add(translate(step.primary()));
    }
    focusDepth++;
    for (XpathParser.PredicateContext predicate : step.predicate()) {
      operands.add(translate(predicate.expr()));
    }
    focusDepth--;
    if (step.primary() == null) {
      return tests.step(step.axisStep(), operands);
    }
    return operands.size() == 1 ? operands.get(0) : Operation.of(Code.FILTER, operands);
  }

  @Override
  public Operation visitLiteral(XpathParser.LiteralContext literal) {
    String text = literal.getText();
    String quote = text.substring(0, 1);
    return switch (literal.start.getType()) {
      case XpathLexer.INTEGER -> Operation.literal(AtomType.INTEGER, text);
      case XpathLexer.DECIMAL -> Operation.literal(AtomType.DECIMAL, text);
      case XpathLexer.DOUBLE -> Operation.literal(AtomType.DOUBLE, text);
      default ->
          Operation.literal(
              AtomType.STRING, text.substring(1, text.length() - 1).replace(quote + quote, quote));
    };
  }

  @Override
  public Operation visitVariable(XpathParser.VariableContext variable) {
    Name name = context.resolve(variable.name().getText(), "");
    if (variables.contains(name)) {
      return Operation.variable(variables.indexOf(name));
    }
    if (!name.equals(new Name("", "value")) || context.role() == Role.ALTERNATIVE) {
      throw context.error("there is no variable " + variable.getText());
    }
    return Operation.of(context.role() == Role.ASSERTION ? Code.SEQUENCE : Code.VALUE);
  }

  @Override
  public Operation visitGroup(XpathParser.GroupContext group) {
    return group.expr() == null ? Operation.of(Code.SEQUENCE) : translate(group.expr());
  }

  @Override
  public Operation visitFocus(XpathParser.FocusContext focus) {
    return Operation.of(Code.FOCUS);
  }

  @Override
  public Operation visitCall(XpathParser.CallContext call) {
    return calls.of(call.functionName().getText(), translateAll(call.single()), focusDepth == 0);
  }

  private static String upper(String word) {
    return word.toUpperCase(Locale.ROOT);
  }
}
