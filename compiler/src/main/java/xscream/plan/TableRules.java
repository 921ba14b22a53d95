package xscream.plan;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import xscream.binding.Binding;
import xscream.binding.Field;
import xscream.binding.Layout;
import xscream.content.ContentModel;
import xscream.schema.AttributeUse;
import xscream.schema.Builtin;
import xscream.schema.ComplexType;
import xscream.schema.Element;
import xscream.schema.Schema;
import xscream.schema.SimpleType;
import xscream.schema.Type;
import xscream.schema.TypeId;
import xscream.value.Constant;
import xscream.value.Value;

/** What the table loop may take. Direct code takes no more, and the engine all the rest. */
public final class TableRules {
  private static final String XSI = "http://www.w3.org/2001/XMLSchema-instance";

  private final Binding binding;
  private final Mode mode;
  private final Shortcuts shortcuts;
  private final Map<TypeId, Boolean> plainTypes = new HashMap<>();

  TableRules(Binding binding, Mode mode) {
    this.binding = binding;
    this.mode = mode;
    this.shortcuts = new Shortcuts(binding);
  }

  /** Checking an ID changes the parser's state, which no miss could take back. */
  boolean canStore(TypeId value, Field field) {
    return !binding.needsDocument(value)
        && (mode != Mode.OBJECTS
            || (field.form() != Field.Form.ANY
                && binding.forms().of(value).equals(binding.forms().of(field.type()))));
  }

  /** Marks an attribute as seen, in one word for the whole tag; 0 if it is left to the engine. */
  public long bit(ComplexType type, int index) {
    AttributeUse use = type.attributes().get(index);
    boolean readable =
        index < Long.SIZE
            && !binding.programs().isInherited(use)
            && !use.attribute().name().namespace().equals(XSI)
            && canStore(use.attribute().type(), layout(type).ofAttribute(index).field());
    return readable ? 1L << index : 0;
  }

  /** Whether a value is filled in where a tag lacks the attribute. */
  public static boolean hasDefault(AttributeUse use) {
    return !use.required() && use.constraint().isPresent();
  }

  /** The bits of the attributes whose defaults must be stored. */
  public long nonzeroDefaults(ComplexType type) {
    return IntStream.range(0, type.attributes().size())
        .filter(i -> hasNonzeroDefault(type, i))
        .mapToLong(i -> bit(type, i))
        .reduce(0, (a, b) -> a | b);
  }

  /** Whether the attribute has a default, and a cleared struct does not already hold it. */
  public boolean hasNonzeroDefault(ComplexType type, int index) {
    AttributeUse use = type.attributes().get(index);
    if (mode != Mode.OBJECTS || !hasDefault(use)) {
      return false;
    }
    TypeId simple = use.attribute().type();
    return layout(type).ofAttribute(index).field().has().isPresent()
        || !isAssignable(simple)
        || binding
            .values()
            .read(simple, use.constraint().get().value())
            .filter(TableRules::isZero)
            .isEmpty();
  }

  private static boolean isZero(Constant constant) {
    return (constant.value() instanceof Value.Truth truth && !truth.value())
        || (constant.value() instanceof Value.Decimal && constant.text().equals("0"));
  }

  /** Whether no value of the type needs its text kept, so that a plain assignment stores it. */
  public boolean isAssignable(TypeId simple) {
    return shortcuts
        .of(binding.schema().simpleType(simple))
        .filter(shortcut -> !shortcut.equals(new Shortcut.Unchecked(Builtin.DATE_TIME)))
        .isPresent();
  }

  /** Whether nothing about a child is left to the engine alone. */
  public boolean isPlain(Element element, Field field) {
    Optional<TypeId> value = binding.valueType(element.type());
    Type type = binding.schema().type(element.type());
    if (element.isAbstract()
        || !isPlain(type)
        || !element.identityConstraints().isEmpty()
        || !element.alternatives().isEmpty()
        || element.constraint().filter(found -> found.fixed() || value.isEmpty()).isPresent()) {
      return false;
    }
    return type instanceof ComplexType
        || field.form() == Field.Form.ANY
        || canStore(element.type(), field);
  }

  /** The same for a type, whatever element has it. */
  public boolean isPlain(Type type) {
    return plainTypes.computeIfAbsent(type.id(), id -> decidePlain(type));
  }

  private boolean decidePlain(Type type) {
    if (!(type instanceof ComplexType complex)) {
      return !binding.needsDocument(type.id());
    }
    return !type.id().equals(Schema.ANY_TYPE)
        && !complex.isAbstract()
        && complex.assertions().isEmpty()
        && canOpen(complex)
        && binding.valueType(type.id()).stream()
            .allMatch(simple -> canStore(simple, valueField(complex)));
  }

  /** Whether it is also a simple value, with a field or an array to itself. */
  public boolean isLeaf(Element element, Field field) {
    return binding.schema().type(element.type()) instanceof SimpleType
        && isPlain(element, field)
        && canStore(element.type(), field)
        && (mode != Mode.OBJECTS || field.array().flatMap(Field.Array::itemType).isEmpty());
  }

  /** The state that most likely follows: the only one, or else the first that is required. */
  public static Optional<Integer> likelyNext(ContentModel.State state) {
    List<Integer> targets = state.targets();
    boolean isClear = targets.size() == 1 || (targets.size() > 1 && !state.accepting());
    return isClear ? Optional.of(Collections.max(targets)) : Optional.empty();
  }

  private boolean canOpen(ComplexType type) {
    return IntStream.range(0, type.attributes().size())
        .filter(
            i ->
                type.attributes().get(i).required()
                    || type.attributes().get(i).constraint().isPresent())
        .allMatch(i -> bit(type, i) != 0);
  }

  private Field valueField(ComplexType type) {
    return layout(type).find(Field.Role.VALUE).orElseThrow().field();
  }

  private Layout layout(ComplexType type) {
    return binding.structs().layout(type);
  }
}
