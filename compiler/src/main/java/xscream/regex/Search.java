package xscream.regex;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.antlr.v4.runtime.tree.Trees;
import xscream.regex.Expression.OneOf;
import xscream.regex.Expression.Repeat;

/**
 * A pattern of XPath's matches, replace and tokenize, as a program for the runtime's
 * xpath/xs_search.c. Like {@link Thompson}, it is built backwards.
 */
public final class Search {
  private static final int MAX_INSTRUCTIONS = 65_535;
  private static final int HEADER_SIZE = 3;
  private static final int INSTRUCTION_SIZE = 4;
  private static final List<Code> CODES = List.of(Code.values());

  private final SearchSyntax syntax;
  private final String flags;
  private final List<Instruction> instructions = new ArrayList<>();
  private final List<Token> groups;
  private final Map<ParseTree, CodePointSet> setsOfAtoms = new HashMap<>();
  private final Map<CodePointSet, Integer> offsets = new LinkedHashMap<>();
  private int edgeCount;
  private int forkCount;

  /** In the order of the runtime's search_code, which says what the numbers are. */
  private enum Code {
    ACCEPT,
    TAKE,
    FORK,
    SAVE,
    START,
    END
  }

  private record Instruction(Code code, int next, int second, int third) {}

  private Search(String pattern, String flags) {
    this.flags = flags;
    this.syntax = new SearchSyntax(pattern, flags.contains("x"));
    RegexParser.ChoiceContext whole = syntax.parse();
    this.groups =
        Trees.findAllTokenNodes(whole, RegexLexer.OPEN).stream()
            .map(node -> ((TerminalNode) node).getSymbol())
            .sorted(Comparator.comparingInt(Token::getStartIndex))
            .toList();
    int start = choice(whole, add(Code.ACCEPT, 0, 0, 0));
    instructions.add(instructions.get(start)); // a program starts at its last instruction
  }

  /**
   * Compiles a pattern with any of the flags s, m, i and x.
   *
   * @throws RegexException if either is misspelled, or the pattern is too large
   */
  public static Search of(String pattern, String flags) {
    if (!flags.matches("[smix]*")) {
      throw new RegexException("its flags '" + flags + "' are not among s, m, i and x");
    }
    return new Search(pattern, flags);
  }

  public List<Integer> words() {
    List<Integer> words = new ArrayList<>(List.of(instructions.size(), forkCount, groups.size()));
    int firstEdge = HEADER_SIZE + INSTRUCTION_SIZE * instructions.size();
    for (Instruction each : instructions) {
      int second = each.second() + (each.code() == Code.TAKE ? firstEdge : 0);
      words.addAll(List.of(CODES.indexOf(each.code()), each.next(), second, each.third()));
    }
    offsets.keySet().forEach(set -> set.edges().forEach(words::add));
    return List.copyOf(words);
  }

  public boolean matchesEmpty() {
    List<Integer> open = new ArrayList<>(List.of(instructions.size() - 1));
    Set<Integer> seen = new HashSet<>();
    while (!open.isEmpty()) {
      int index = open.remove(open.size() - 1);
      Instruction at = instructions.get(index);
      if (seen.add(index) && at.code() != Code.TAKE) {
        open.addAll(at.code() == Code.FORK ? List.of(at.next(), at.second()) : List.of(at.next()));
      }
    }
    return seen.contains(0);
  }

  /** Each of these gives the instruction that matches its part and goes on at {@code next}. */
  private int choice(RegexParser.ChoiceContext choice, int next) {
    List<RegexParser.BranchContext> branches = choice.branch();
    int start = branch(branches.get(branches.size() - 1), next);
    for (int i = branches.size() - 2; i >= 0; i--) {
      start = fork(branch(branches.get(i), next), start, false);
    }
    return start;
  }

  private int branch(RegexParser.BranchContext branch, int next) {
    List<RegexParser.PieceContext> pieces = branch.piece();
    int start = next;
    for (int i = pieces.size() - 1; i >= 0; i--) {
      RegexParser.PieceContext piece = pieces.get(i);
      start = piece.quantifier == null ? atom(piece.atom(), start) : repeat(piece, start);
    }
    return start;
  }

  private int repeat(RegexParser.PieceContext piece, int next) {
    Repeat counts = (Repeat) Syntax.repeat(new Expression.Sequence(List.of()), piece.quantifier);
    boolean reluctant = syntax.isReluctant(piece.quantifier);
    int start = next;
    if (counts.max() == Expression.UNBOUNDED) {
      start = fork(next, next, false);
      int body = atom(piece.atom(), start);
      int number = instructions.get(start).third();
      instructions.set(
          start,
          new Instruction(Code.FORK, reluctant ? next : body, reluctant ? body : next, number));
    } else {
      for (int i = counts.min(); i < counts.max(); i++) {
        start = fork(atom(piece.atom(), start), next, reluctant);
      }
    }
    for (int i = 0; i < counts.min(); i++) {
      start = atom(piece.atom(), start);
    }
    return start;
  }

  private int atom(RegexParser.AtomContext atom, int next) {
    if (atom.choice() != null) {
      int slot = 2 * (groups.indexOf(atom.start) + 1);
      return add(Code.SAVE, choice(atom.choice(), add(Code.SAVE, next, slot + 1, 0)), slot, 0);
    }
    String first = atom.start.getText();
    if (first.equals("^") || first.equals("$")) {
      return add(first.equals("^") ? Code.START : Code.END, next, flags.contains("m") ? 1 : 0, 0);
    }
    CodePointSet set = setsOfAtoms.computeIfAbsent(atom, unused -> setOf(atom));
    if (offsets.putIfAbsent(set, edgeCount) == null) {
      edgeCount += 2 * set.rangeCount();
    }
    return add(Code.TAKE, next, offsets.getOrDefault(set, 0), 2 * set.rangeCount());
  }

  private CodePointSet setOf(RegexParser.AtomContext atom) {
    if (atom.DOT() != null && flags.contains("s")) {
      return CodePointSet.range(0, Character.MAX_CODE_POINT);
    }
    UnaryOperator<CodePointSet> widen =
        flags.contains("i") ? Cases::withVariants : UnaryOperator.identity();
    return ((OneOf) Syntax.atom(atom, widen)).set();
  }

  private int fork(int first, int second, boolean swapped) {
    return add(Code.FORK, swapped ? second : first, swapped ? first : second, forkCount++);
  }

  private int add(Code code, int next, int second, int third) {
    if (instructions.size() == MAX_INSTRUCTIONS) {
      throw new RegexException(
          "with its counts written out, it needs more than " + MAX_INSTRUCTIONS + " states");
    }
    instructions.add(new Instruction(code, next, second, third));
    return instructions.size() - 1;
  }
}
