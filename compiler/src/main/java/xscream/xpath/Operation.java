package xscream.xpath;

import java.util.List;
import java.util.Optional;
import xscream.identity.NameTest;

/**
 * One node of a program. The runtime's schema/xs_program.h says what each code does, and has twins
 * of these enums, whose members images store by their order.
 *
 * @param variant a relation, an operator, an axis, an occurrence or a function
 * @param distance of a variable: how many others were bound since
 * @param text of a literal
 * @param words a pattern, or a table of cases
 */
public record Operation(
    Code code,
    Optional<Variant> variant,
    int distance,
    ItemTest test,
    Optional<String> text,
    List<Integer> words,
    List<Operation> operands) {

  /** What an operation does. */
  public enum Code {
    LITERAL,
    SEQUENCE,
    FOCUS,
    VARIABLE,
    VALUE,
    DOCUMENT,
    OR,
    AND,
    NOT,
    IF,
    FOR,
    SOME,
    EVERY,
    COMPARE_VALUES,
    COMPARE_ANY,
    COMPARE_NODES,
    RANGE,
    CALCULATE,
    UNION,
    INTERSECT,
    EXCEPT,
    PATH,
    STEP,
    FILTER,
    CAST,
    CASTABLE,
    INSTANCE_OF,
    CALL
  }

  /** A member of the one enum that its code takes. */
  public sealed interface Variant permits Relation, Operator, Axis, Occurrence, Function {
    String name();

    int ordinal();
  }

  /** Of a comparison. */
  public enum Relation implements Variant {
    EQ,
    NE,
    LT,
    LE,
    GT,
    GE
  }

  /** Of a calculation. */
  public enum Operator implements Variant {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIV,
    IDIV,
    MOD
  }

  /** Of a step. */
  public enum Axis implements Variant {
    CHILD,
    ATTRIBUTE,
    SELF,
    DESCENDANT,
    DESCENDANT_OR_SELF,
    FOLLOWING_SIBLING,
    FOLLOWING,
    PARENT,
    ANCESTOR,
    ANCESTOR_OR_SELF,
    PRECEDING_SIBLING,
    PRECEDING
  }

  /** Of a sequence type. */
  public enum Occurrence implements Variant {
    ONCE,
    AT_MOST_ONCE,
    AT_LEAST_ONCE,
    FREELY
  }

  /** What an item must be. Tests see no comments, instructions or documents: those are NOTHING. */
  public enum Sort {
    ELEMENT,
    ATTRIBUTE,
    TEXT,
    NODE,
    ATOM,
    ITEM,
    NOTHING
  }

  /** The test of a step or a sequence type; or the type of a literal, a cast or an argument. */
  public record ItemTest(Sort sort, NameTest name, AtomType type) {
    static final NameTest ANY_NAME = new NameTest(Optional.empty(), Optional.empty());

    /** For an operation that has none. */
    public static final ItemTest NONE = of(Sort.ITEM);

    static ItemTest of(Sort sort) {
      return new ItemTest(sort, ANY_NAME, AtomType.ANY_TYPE);
    }

    static ItemTest of(AtomType type) {
      return new ItemTest(Sort.ATOM, ANY_NAME, type);
    }
  }

  static Operation of(Code code, List<Operation> operands) {
    return new Operation(
        code,
        Optional.empty(),
        0,
        ItemTest.NONE,
        Optional.empty(),
        List.of(),
        List.copyOf(operands));
  }

  static Operation of(Code code, Operation... operands) {
    return of(code, List.of(operands));
  }

  static Operation of(Code code, Variant variant, ItemTest test, List<Operation> operands) {
    return new Operation(
        code, Optional.of(variant), 0, test, Optional.empty(), List.of(), List.copyOf(operands));
  }

  static Operation of(Code code, Variant variant, Operation... operands) {
    return of(code, variant, ItemTest.NONE, List.of(operands));
  }

  static Operation literal(AtomType type, String text) {
    return new Operation(
        Code.LITERAL,
        Optional.empty(),
        0,
        ItemTest.of(type),
        Optional.of(text),
        List.of(),
        List.of());
  }

  static Operation truth(boolean truth) {
    return literal(AtomType.BOOLEAN, Boolean.toString(truth));
  }

  static Operation variable(int distance) {
    return new Operation(
        Code.VARIABLE,
        Optional.empty(),
        distance,
        ItemTest.NONE,
        Optional.empty(),
        List.of(),
        List.of());
  }

  Operation withWords(List<Integer> table) {
    return new Operation(code, variant, distance, test, text, table, operands);
  }

  boolean is(Variant wanted) {
    return variant.equals(Optional.of(wanted));
  }

  /** The text of a string literal. */
  Optional<String> string() {
    return text.filter(unused -> test.type().equals(AtomType.STRING));
  }

  /** The number that the runtime has for its variant. */
  public int variantNumber() {
    return variant.map(Variant::ordinal).orElse(distance);
  }
}
