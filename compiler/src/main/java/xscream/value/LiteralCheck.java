package xscream.value;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import xscream.regex.Regex;
import xscream.regex.RegexException;
import xscream.schema.Attribute;
import xscream.schema.AttributeUse;
import xscream.schema.ComplexType;
import xscream.schema.Element;
import xscream.schema.Facets;
import xscream.schema.Literal;
import xscream.schema.Schema;
import xscream.schema.SimpleType;
import xscream.schema.Type;
import xscream.schema.TypeId;
import xscream.schema.ValueConstraint;

/** Visits every literal of a schema, and throws for the first bad one. */
final class LiteralCheck {
  private final Schema schema;
  private final ValueReader reader;
  private final Set<String> checkedPatterns = new HashSet<>();

  LiteralCheck(Schema schema, ValueReader reader) {
    this.schema = schema;
    this.reader = reader;
  }

  void run() {
    for (Type type : schema.types()) {
      if (type instanceof SimpleType simple) {
        checkFacets(simple);
      } else {
        ((ComplexType) type).attributes().forEach(this::checkUse);
      }
    }
    schema.attributes().forEach(this::checkAttribute);
    schema.elements().forEach(this::checkElement);
  }

  private void checkFacets(SimpleType type) {
    Facets facets = type.facets();
    facets.patterns().forEach(this::checkPattern);
    facets.min().ifPresent(bound -> reader.bound(type, bound));
    facets.max().ifPresent(bound -> reader.bound(type, bound));
    reader.enumeration(type);
  }

  /** Builds no automaton, since the type may never be used. */
  private void checkPattern(Literal pattern) {
    try {
      if (checkedPatterns.add(pattern.text())) {
        Regex.check(pattern.text());
      }
    } catch (RegexException e) {
      throw Messages.badPattern(pattern, e);
    }
  }

  private void checkUse(AttributeUse use) {
    checkAttribute(use.attribute());
    if (!use.constraint().equals(use.attribute().constraint())) {
      checkConstraint(use.constraint(), use.attribute().type());
    }
  }

  private void checkAttribute(Attribute attribute) {
    checkConstraint(attribute.constraint(), attribute.type());
  }

  /** Mixed content, the only other kind that may have a default, takes any text. */
  private void checkElement(Element element) {
    if (!(schema.type(element.type()) instanceof ComplexType complex)) {
      checkConstraint(element.constraint(), element.type());
    } else if (complex.content() instanceof ComplexType.Simple content) {
      checkConstraint(element.constraint(), content.type());
    }
  }

  /** The canonical spelling must be valid too (e-props-correct.2, a-props-correct.2). */
  private void checkConstraint(Optional<ValueConstraint> constraint, TypeId type) {
    if (constraint.isEmpty()) {
      return;
    }
    String role = constraint.get().fixed() ? "fixed value" : "default";
    Literal written = constraint.get().value();
    Constant constant =
        reader
            .read(type, written)
            .orElseThrow(() -> Messages.badValue(role, written, schema.type(type)));
    var canonical =
        new Literal(reader.canonical(constant), written.namespaces(), written.location());
    if (reader.read(type, canonical).isEmpty()) {
      throw Messages.badCanonical(role, written, canonical.text(), schema.type(type));
    }
  }
}
