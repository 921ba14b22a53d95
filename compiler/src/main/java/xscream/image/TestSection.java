package xscream.image;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import xscream.identity.NameTest;
import xscream.schema.Derivation;
import xscream.tables.AlternativeRow;
import xscream.xpath.Operation;
import xscream.xpath.Program;
import xscream.xpath.Reach;

/**
 * The tests of an image's assertions and alternatives. Only an image of XSD 1.1 has any of this.
 */
final class TestSection {
  private static final List<Operation.Sort> SORTS = List.of(Operation.Sort.values());

  private final ImageBytes out;
  private final Numbering numbers;
  private final Map<Program, Integer> places = new HashMap<>();

  TestSection(ImageBytes out, Numbering numbers) {
    this.out = out;
    this.numbers = numbers;
  }

  void write(List<Program> programs) {
    if (numbers.isNewer()) {
      out.list(programs, this::test);
    }
  }

  void assertions(List<Program> programs) {
    if (numbers.isNewer()) {
      out.list(programs, this::refer);
    }
  }

  void alternatives(List<AlternativeRow> rows) {
    if (numbers.isNewer()) {
      out.list(
          rows,
          row -> {
            refer(row.test());
            out.number(row.type().map(type -> numbers.of(type) + 1).orElse(0));
            out.flags(
                row.blocked().contains(Derivation.EXTENSION),
                row.blocked().contains(Derivation.RESTRICTION));
          });
    }
  }

  private void refer(Program program) {
    out.number(Objects.requireNonNull(places.get(program)));
  }

  private void test(Program program) {
    places.put(program, places.size());
    out.text(program.text());
    out.optionalText(program.source());
    operation(program.root());
    reach(program.reach());
  }

  private void operation(Operation operation) {
    boolean hasTest = !operation.test().equals(Operation.ItemTest.NONE);
    out.code(operation.code(), List.of(Operation.Code.values()));
    out.number(operation.variantNumber());
    out.number(hasTest ? SORTS.indexOf(operation.test().sort()) + 1 : 0);
    if (hasTest) {
      out.number(operation.test().type().number());
      if (operation.test().sort() != Operation.Sort.ATOM) {
        name(operation.test().name());
      }
    }
    operation.text().ifPresent(out::text);
    if (operation.code() == Operation.Code.CALL) {
      out.list(operation.words(), word -> out.number(word));
    }
    out.list(operation.operands(), this::operation);
  }

  private void reach(Reach reach) {
    name(reach.name());
    out.flags(
        reach.isAttribute(),
        reach.atAnyDepth(),
        reach.needs().contains(Reach.Need.VALUE),
        reach.needs().contains(Reach.Need.SUBTREE),
        reach.needs().contains(Reach.Need.PREFIX));
    out.list(reach.children(), this::reach);
  }

  private void name(NameTest test) {
    ElementSection.nameTest(out, numbers, test);
  }
}
