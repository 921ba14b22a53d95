package xscream.image;

import java.util.List;
import xscream.identity.NameTest;
import xscream.schema.Derivation;
import xscream.schema.IdentityConstraint;
import xscream.tables.ElementRow;
import xscream.tables.IdentityRow;

/** The elements of an image, with their identity constraints. */
final class ElementSection {
  private static final List<IdentityConstraint.Kind> KINDS =
      List.of(
          IdentityConstraint.Kind.UNIQUE,
          IdentityConstraint.Kind.KEY,
          IdentityConstraint.Kind.KEYREF);

  private final ImageBytes out;
  private final Numbering numbers;
  private final SimpleSection simples;
  private final TestSection tests;

  ElementSection(ImageBytes out, Numbering numbers, SimpleSection simples, TestSection tests) {
    this.out = out;
    this.numbers = numbers;
    this.simples = simples;
    this.tests = tests;
  }

  void write(List<ElementRow> elements) {
    out.number(elements.size());
    out.number(
        elements.stream()
            .flatMap(element -> element.identities().stream())
            .map(IdentityRow::key)
            .distinct()
            .count());
    elements.forEach(this::element);
  }

  private void element(ElementRow element) {
    out.number(numbers.of(element.declaration()));
    out.number(numbers.of(element.type()));
    out.flags(
        element.constraint().isPresent(),
        element.fixed(),
        element.nillable(),
        element.isAbstract(),
        element.global(),
        element.root(),
        element.blocked().contains(Derivation.EXTENSION),
        element.blocked().contains(Derivation.RESTRICTION));
    if (element.constraint().isPresent()) {
      simples.constant(element.constraint().get());
      out.optionalText(element.canonical());
    }
    out.optionalText(element.source());
    out.list(element.identities(), this::identity);
    tests.alternatives(element.alternatives());
  }

  private void identity(IdentityRow identity) {
    out.text(identity.name());
    out.code(identity.kind(), KINDS);
    out.number(identity.key());
    out.optionalText(identity.source());
    xpath(identity.selector());
    out.list(identity.fields(), this::xpath);
  }

  private void xpath(IdentityRow.Xpath xpath) {
    out.text(xpath.source());
    out.list(
        xpath.paths(),
        path -> {
          out.flags(path.anyDepth(), path.attribute().isPresent());
          out.list(path.steps(), this::test);
          path.attribute().ifPresent(this::test);
        });
  }

  private void test(NameTest test) {
    nameTest(out, numbers, test);
  }

  static void nameTest(ImageBytes out, Numbering numbers, NameTest test) {
    out.number(test.namespace().map(uri -> numbers.ofNamespace(uri) + 1).orElse(0));
    out.optionalText(test.local());
  }
}
