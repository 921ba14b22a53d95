package xscream.image;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import xscream.binding.Declaration;
import xscream.schema.Derivation;
import xscream.schema.Name;
import xscream.tables.ComplexRow;
import xscream.tables.SchemaTables;
import xscream.tables.SimpleRow;
import xscream.tables.TypeRow;

/** Spells a schema's tables as an image, whose format docs/images.md describes. */
public final class Image {
  private static final int EMPTY = 0;
  private static final int SIMPLE = 1;
  private static final int ELEMENTS = 2;
  private static final int MIXED = 3;

  private final ImageBytes out = new ImageBytes();
  private final PatternSection patterns = new PatternSection(out);
  private final Numbering numbers;
  private final TestSection tests;
  private final SimpleSection simples;

  private Image(SchemaTables tables) {
    this.numbers = new Numbering(tables);
    this.tests = new TestSection(out, numbers);
    this.simples = new SimpleSection(out, numbers, patterns);
  }

  public static byte[] of(SchemaTables tables) {
    return new Image(tables).write(tables);
  }

  /** Whether a stream starts as an image of any version does, or is empty. */
  public static boolean mayBeOne(InputStream input) throws IOException {
    byte[] start = input.readNBytes(ImageBytes.SIGNATURE.length);
    return start.length == 0 || Arrays.equals(start, ImageBytes.SIGNATURE);
  }

  private byte[] write(SchemaTables tables) {
    out.flags(tables.validates(), tables.openRoot(), numbers.isNewer());
    out.list(tables.namespaces().own(), out::text);
    out.list(
        tables.prefixes().entrySet(),
        entry -> {
          out.text(entry.getValue());
          out.text(entry.getKey());
        });
    patterns.write(
        numbers.types(SimpleRow.class).stream()
            .flatMap(type -> ((SimpleRow) type.body()).facets().patterns().stream()));
    tests.write(tables.tests());
    declarations();
    types();
    new ElementSection(out, numbers, simples, tests).write(tables.elements());

    StructSection structs = new StructSection(out, numbers);
    ContentSection contents = new ContentSection(out, numbers, simples);
    List<TypeRow> complexTypes = numbers.types(ComplexRow.class);
    complexTypes.forEach(type -> structs.struct(type.id(), (ComplexRow) type.body()));
    for (TypeRow type : complexTypes) {
      structs.slots(type, (ComplexRow) type.body());
      contents.write((ComplexRow) type.body());
    }
    out.list(tables.attributes(), contents::attribute);
    return out.finish();
  }

  private void declarations() {
    List<List<Declaration>> sorts =
        List.of(numbers.declarations(false), numbers.declarations(true));
    sorts.forEach(sort -> out.number(sort.size()));
    sorts.forEach(sort -> sort.forEach(declaration -> name(declaration.name())));
  }

  private void types() {
    List<List<TypeRow>> sorts =
        List.of(
            numbers.types(TypeRow.BuiltIn.class),
            numbers.types(SimpleRow.class),
            numbers.types(ComplexRow.class));
    sorts.forEach(sort -> out.number(sort.size()));
    sorts.forEach(sort -> sort.forEach(this::type));
  }

  private void type(TypeRow type) {
    if (type.body() instanceof SimpleRow simple) {
      lineage(type, false);
      simples.write(type.id(), simple);
      tests.assertions(simple.assertions());
    } else if (type.body() instanceof ComplexRow complex) {
      lineage(type, complex.isAbstract());
      out.number(
          complex
              .model()
              .map(model -> model.mixed() ? MIXED : ELEMENTS)
              .orElse(complex.value().isPresent() ? SIMPLE : EMPTY));
      complex.value().ifPresent(value -> out.number(numbers.of(value)));
      tests.assertions(complex.assertions());
    } else {
      out.text(type.name().orElseThrow().local());
    }
  }

  private void lineage(TypeRow type, boolean isAbstract) {
    out.flags(type.name().isPresent(), type.derivation() == Derivation.EXTENSION, isAbstract);
    type.name().ifPresent(this::name);
    out.number(numbers.of(type.base()));
  }

  private void name(Name name) {
    out.number(numbers.ofNamespace(name.namespace()));
    out.text(name.local());
  }
}
