package xscream.image;

import java.util.List;
import xscream.binding.Representation;
import xscream.schema.Facets;
import xscream.schema.TypeId;
import xscream.tables.ConstantRow;
import xscream.tables.FacetRow;
import xscream.tables.SimpleRow;
import xscream.tables.ValueKind;
import xscream.value.Value;

/** The simple types of an image, and its constants. */
final class SimpleSection {
  private static final List<ValueKind> KINDS = List.of(ValueKind.values());
  private static final List<SimpleRow.Syntax> SYNTAXES = List.of(SimpleRow.Syntax.values());
  private static final List<Facets.WhiteSpace> WHITE_SPACES =
      List.of(Facets.WhiteSpace.PRESERVE, Facets.WhiteSpace.REPLACE, Facets.WhiteSpace.COLLAPSE);
  private static final int NO_NAMES = 0;
  private static final int OWN_NAMES = 1;
  private static final int NAMES_OF_BASE = 2;

  private final ImageBytes out;
  private final Numbering numbers;
  private final PatternSection patterns;

  SimpleSection(ImageBytes out, Numbering numbers, PatternSection patterns) {
    this.out = out;
    this.numbers = numbers;
    this.patterns = patterns;
  }

  void write(TypeId id, SimpleRow type) {
    out.text(type.label());
    out.code(type.kind(), KINDS);
    switch (type.kind()) {
      case STRING, URI -> textRules(id, type);
      case INTEGER -> {
        Representation.Whole whole = (Representation.Whole) type.form();
        out.number(2L * whole.bits() / Byte.SIZE + (whole.signed() ? 1 : 0));
      }
      case DECIMAL -> out.code(type.syntax(), SYNTAXES);
      case LIST -> out.number(numbers.of(type.item().orElseThrow()));
      case UNION -> members(type);
      default -> {}
    }
    if (!(type.form() instanceof Representation.Enumeration)) {
      facets(type.facets());
    }
    if (numbers.isNewer()) {
      out.code(type.timezone(), List.of(Facets.ExplicitTimezone.values()));
      out.list(type.standIns(), standIn -> out.number(numbers.of(standIn)));
    }
  }

  /** The loader knows its type, and reads its value from its text. */
  void constant(ConstantRow constant) {
    if (constant.member() > 0) {
      out.number(constant.member() - 1L);
    }
    out.text(constant.text());
    if (constant.value() instanceof Value.Qualified name) {
      out.text(name.namespace());
      out.text(name.local());
    } else if (constant.kind() == ValueKind.LIST) {
      out.list(constant.items(), this::constant);
    }
  }

  private void textRules(TypeId id, SimpleRow type) {
    out.code(type.whiteSpace(), WHITE_SPACES);
    out.code(type.syntax(), SYNTAXES);
    if (!(type.form() instanceof Representation.Enumeration form)) {
      out.number(NO_NAMES);
      return;
    }
    boolean isOwner = form.owner().equals(id);
    out.number(isOwner ? OWN_NAMES : NAMES_OF_BASE);
    if (isOwner) {
      out.list(form.values(), value -> out.text(value.text()));
    }
    members(type);
  }

  private void members(SimpleRow type) {
    out.list(type.members(), member -> out.number(numbers.of(member)));
  }

  private void facets(FacetRow facets) {
    boolean hasDigits = facets.totalDigits().isPresent() || facets.fractionDigits().isPresent();
    out.flags(
        facets.length().isPresent(),
        facets.min().isPresent(),
        facets.min().filter(bound -> !bound.inclusive()).isPresent(),
        facets.max().isPresent(),
        facets.max().filter(bound -> !bound.inclusive()).isPresent(),
        hasDigits);
    facets.length().ifPresent(length -> out.bounds(length.min(), length.max()));
    facets.min().ifPresent(bound -> constant(bound.value()));
    facets.max().ifPresent(bound -> constant(bound.value()));
    if (hasDigits) {
      out.number(facets.totalDigits().orElse(0));
      out.number(facets.fractionDigits().orElse(-1) + 1L);
    }
    out.list(facets.patterns(), pattern -> out.number(patterns.numberOf(pattern)));
    out.list(
        facets.choices(),
        choice -> {
          out.number(numbers.of(choice.type()));
          constant(choice);
        });
  }
}
