package xscream.binding;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import xscream.binding.Field.Form;
import xscream.binding.Field.Role;
import xscream.content.ContentModel;
import xscream.schema.ComplexType;
import xscream.schema.Element;
import xscream.schema.Name;
import xscream.schema.Origin;
import xscream.schema.Particle;
import xscream.schema.Schema;
import xscream.schema.Term;
import xscream.schema.TypeId;

/** Makes the fields for the children that one struct adds. */
final class ContentFields {
  private final Structs structs;
  private final Scope scope;
  private final Symbols symbols;
  private final Spelling spelling;
  private final ComplexType owner;
  private final ContentModel model;
  private final Namer members;
  private final Set<Name> required;
  private final List<Field> fields = new ArrayList<>();
  private final SortedMap<Integer, Field> fieldOfState = new TreeMap<>();

  ContentFields(
      Structs structs,
      ComplexType owner,
      Particle particle,
      ContentModel.Kind whole,
      boolean mixed,
      Namer members) {
    this.structs = structs;
    this.scope = structs.scope();
    this.symbols = structs.symbols();
    this.spelling = symbols.spelling();
    this.owner = owner;
    this.model =
        whole == ContentModel.Kind.COUNTED_ALL
            ? ContentModel.counted(particle)
            : ContentModel.of(particle);
    this.members = members;
    this.required = Grouping.requiredNames(scope.schema(), particle);
    for (Grouping.Section section : Grouping.sections(scope.schema(), model, mixed)) {
      if (mixed || section.fields().size() > 1) {
        addItems(section, mixed);
      } else if (section.repeats()) {
        addArray(section.fields().get(0));
      } else {
        addSingle(section.fields().get(0));
      }
    }
  }

  List<Field> fields() {
    return fields;
  }

  /** For each particle in turn, its field. */
  List<Field> fieldsOfPositions() {
    return List.copyOf(fieldOfState.values());
  }

  /** What the particles of one field have in common. */
  private record Child(
      Declaration declaration,
      TypeId type,
      boolean open,
      boolean complex,
      boolean nillable,
      Optional<Element> element,
      String documentation) {
    Form form(boolean inline) {
      if (open) {
        return Form.ANY;
      }
      return complex && !inline ? Form.POINTER : Form.INLINE;
    }

    Field.Remarks remarks(boolean optional) {
      return new Field.Remarks(optional, element.flatMap(Element::constraint), documentation);
    }
  }

  private Child child(List<Integer> states) {
    List<Element> elements =
        states.stream()
            .flatMap(state -> model.states().get(state).element().stream())
            .map(scope.schema()::element)
            .toList();
    if (elements.isEmpty()) {
      return new Child(Declaration.ANY, Schema.ANY_TYPE, true, true, false, Optional.empty(), "");
    }
    Element first = elements.get(0);
    boolean open =
        elements.stream()
            .anyMatch(element -> !element.type().equals(first.type()) || structs.needsAny(element));
    boolean nillable = !open && elements.stream().anyMatch(Element::nillable);
    return new Child(
        symbols.of(first),
        first.type(),
        open,
        scope.schema().type(first.type()) instanceof ComplexType,
        nillable,
        Optional.of(first),
        documentation(states.get(0), first));
  }

  /**
   * A reference says what the element means here, which is worth more than what it means at all.
   */
  private String documentation(int state, Element element) {
    return model.states().get(state).term().orElseThrow() instanceof Term.ElementTerm use
            && !use.documentation().isEmpty()
        ? use.documentation()
        : element.origin().documentation();
  }

  private String word(Child child) {
    return spelling.field(child.declaration().name().local());
  }

  private String claim(Namer namer, String word, Child child) {
    Name name = child.declaration().name();
    return namer.claim(
        word,
        name.toString(),
        child.element().isPresent() && !name.namespace().isEmpty()
            ? spelling.field(spelling.namespace(name.namespace()))
            : "2",
        "2",
        "3");
  }

  private Optional<String> nilFlag(Namer namer, String member, Child child) {
    return child.nillable()
        ? Optional.of(claim(namer, member + "_is_nil", child))
        : Optional.empty();
  }

  private void add(List<Integer> states, Field field) {
    fields.add(field);
    states.forEach(state -> fieldOfState.put(state, field));
  }

  private void addSingle(List<Integer> states) {
    Child child = child(states);
    boolean optional = child.element().isEmpty() || !required.contains(child.declaration().name());
    String member = claim(members, word(child), child);
    boolean flagged =
        optional
            && !child.open()
            && !child.complex()
            && !structs.forms().showsAbsence(child.type());
    add(
        states,
        new Field(
            Role.ELEMENT,
            member,
            Optional.of(child.declaration()),
            child.type(),
            child.form(!optional && !structs.embedsInCycle(owner, child.type())),
            Optional.empty(),
            flagged ? Optional.of(claim(members, "has_" + word(child), child)) : Optional.empty(),
            nilFlag(members, word(child), child),
            model.kind() == ContentModel.Kind.ALL
                ? OptionalInt.of(fields.size())
                : OptionalInt.empty(),
            child.remarks(optional && child.element().isPresent())));
  }

  private static Field repeated(
      Role role, Child child, String member, Form form, Field.Array array, Optional<String> nil) {
    return new Field(
        role,
        member,
        Optional.of(child.declaration()),
        child.type(),
        form,
        Optional.of(array),
        Optional.empty(),
        nil,
        OptionalInt.empty(),
        child.remarks(false));
  }

  private void addArray(List<Integer> states) {
    Child child = child(states);
    String member = claim(members, word(child), child);
    if (child.nillable()) {
      String word = spelling.type(List.of(child.declaration().name().local())) + "_Item";
      Optional<String> item = Optional.of(symbols.claimItem(owner.id(), word));
      Field.Array array = new Field.Array(member, item, false, false);
      Optional<String> nil = Optional.of("is_nil");
      add(states, repeated(Role.ELEMENT, child, "value", child.form(false), array, nil));
    } else {
      Field.Array array = new Field.Array(member, Optional.empty(), false, false);
      add(states, repeated(Role.ELEMENT, child, member, child.form(true), array, Optional.empty()));
    }
  }

  private void addItems(Grouping.Section section, boolean mixed) {
    List<Child> children = section.fields().stream().map(this::child).toList();
    String item =
        namedGroup(section)
            .map(group -> structs.itemOf(group, mixed))
            .orElseGet(() -> symbols.claimItem(owner.id(), "Item"));
    Field.Array array =
        new Field.Array(
            members.claim("content", item, "2", "3", "4"), Optional.of(item), true, false);
    Namer variants = symbols.members(item);
    variants.reserve("id");
    if (mixed) {
      Child text =
          new Child(Declaration.TEXT, Schema.ANY_TYPE, false, false, false, Optional.empty(), "");
      fields.add(
          repeated(
              Role.TEXT, text, variants.claim("text", item), Form.INLINE, array, Optional.empty()));
    }
    Optional<String> nil =
        children.stream().anyMatch(Child::nillable)
            ? Optional.of(variants.claim("is_nil", item))
            : Optional.empty();
    for (int i = 0; i < children.size(); i++) {
      Child child = children.get(i);
      String word = variants.isFree(word(child)) ? word(child) : word(child) + "_";
      String member = claim(variants, word, child);
      Optional<String> flag = child.nillable() ? nil : Optional.empty();
      Field field = repeated(Role.ELEMENT, child, member, child.form(false), array, flag);
      add(section.fields().get(i), field);
    }
  }

  /** The outermost named group that has exactly the section's particles. */
  private Optional<Origin> namedGroup(Grouping.Section section) {
    List<Integer> states = section.fields().stream().flatMap(List::stream).sorted().toList();
    return model.groups().stream()
        .filter(span -> !states.isEmpty() && span.states().equals(states))
        .map(ContentModel.GroupSpan::definition)
        .reduce((inner, outer) -> outer);
  }
}
