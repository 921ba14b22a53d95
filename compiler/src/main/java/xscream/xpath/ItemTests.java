package xscream.xpath;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import xscream.identity.NameTest;
import xscream.schema.Name;
import xscream.xpath.Operation.Axis;
import xscream.xpath.Operation.Code;
import xscream.xpath.Operation.ItemTest;
import xscream.xpath.Operation.Sort;

/** Translates axes, node tests and sequence types. */
final class ItemTests {
  private final Context context;

  ItemTests(Context context) {
    this.context = context;
  }

  Operation step(XpathParser.AxisStepContext step, List<Operation> predicates) {
    if (step.kindTest() == null && step.nameTest() == null) {
      return Operation.of(Code.STEP, Axis.PARENT, ItemTest.of(Sort.NODE), predicates);
    }
    Optional<ItemTest> byKind = Optional.ofNullable(step.kindTest()).map(this::kind);
    boolean isAttribute =
        step.at != null || byKind.filter(test -> test.sort() == Sort.ATTRIBUTE).isPresent();
    Axis implied = isAttribute ? Axis.ATTRIBUTE : Axis.CHILD;
    Axis axis = step.axis == null ? implied : axis(step.axis.getText());
    Sort sort = axis == Axis.ATTRIBUTE ? Sort.ATTRIBUTE : Sort.ELEMENT;
    ItemTest test =
        byKind.orElseGet(
            () -> new ItemTest(sort, name(step.nameTest().getText(), sort), AtomType.ANY_TYPE));
    return Operation.of(Code.STEP, axis, test, predicates);
  }

  ItemTest of(XpathParser.SequenceTypeContext type) {
    if (type.kindTest() != null) {
      return kind(type.kindTest());
    }
    if (type.name() == null) {
      return ItemTest.of(Sort.ITEM);
    }
    AtomType named = context.type(type.name().getText());
    if (!named.isAtomic()) {
      throw context.error("'" + type.name().getText() + "' is no atomic type");
    }
    return ItemTest.of(named);
  }

  private Axis axis(String name) {
    return Stream.of(Axis.values())
        .filter(axis -> axis.name().toLowerCase(Locale.ROOT).replace('_', '-').equals(name))
        .findFirst()
        .orElseThrow(() -> context.unsupported("the axis '" + name + "'"));
  }

  private NameTest name(String written, Sort sort) {
    if (written.equals("*")) {
      return ItemTest.ANY_NAME;
    }
    if (written.startsWith("*:")) {
      return new NameTest(Optional.empty(), Optional.of(written.substring("*:".length())));
    }
    Name name = sort == Sort.ATTRIBUTE ? context.resolve(written, "") : context.resolve(written);
    return new NameTest(
        Optional.of(name.namespace()),
        Optional.of(name.local()).filter(local -> !local.equals("*")));
  }

  private ItemTest kind(XpathParser.KindTestContext test) {
    return switch (test.kind.getType()) {
      case XpathLexer.NODE -> ItemTest.of(Sort.NODE);
      case XpathLexer.TEXT -> ItemTest.of(Sort.TEXT);
      case XpathLexer.ELEMENT -> named(test, Sort.ELEMENT);
      case XpathLexer.ATTRIBUTE -> named(test, Sort.ATTRIBUTE);
      case XpathLexer.SCHEMA_ELEMENT, XpathLexer.SCHEMA_ATTRIBUTE ->
          throw context.unsupported(test.kind.getText() + "()");
      default -> ItemTest.of(Sort.NOTHING);
    };
  }

  private ItemTest named(XpathParser.KindTestContext test, Sort sort) {
    return new ItemTest(
        sort,
        test.own == null ? ItemTest.ANY_NAME : name(test.own.getText(), sort),
        test.type == null ? AtomType.ANY_TYPE : context.type(test.type.getText()));
  }
}
