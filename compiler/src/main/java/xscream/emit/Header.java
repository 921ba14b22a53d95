package xscream.emit;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import xscream.binding.Binding;
import xscream.binding.Declaration;
import xscream.binding.Extras;
import xscream.binding.Field;
import xscream.binding.Representation;
import xscream.binding.Struct;
import xscream.binding.Symbols;
import xscream.plan.Mode;
import xscream.plan.Plan;
import xscream.schema.ComplexType;
import xscream.schema.SimpleType;
import xscream.schema.Texts;
import xscream.schema.TypeId;

/** NAME.h: the types of a parser, each after those that it holds. */
final class Header {
  private static final int FARTHEST_COMMENT = 56;

  private final Plan plan;
  private final Binding binding;
  private final Symbols symbols;
  private final Ctypes ctypes;
  private final Remarks remarks;
  private final Extras extras;
  private final List<Definition> definitions = new ArrayList<>();
  private final Set<String> defined = new HashSet<>();

  /** What header.stg spells. Each definition has the template of its own name. */
  record Model(
      Banner banner,
      boolean writes,
      List<Forward> forwards,
      List<Definition> definitions,
      Helpers.Model helpers,
      List<Declaration> ids) {}

  /** A type that the header defines. */
  sealed interface Definition {
    String name();
  }

  record Forward(String name, String struct) {}

  record EnumType(
      List<String> comment, String name, String function, String reader, List<Constant> constants)
      implements Definition {}

  record Constant(String name, Optional<String> comment) {}

  record ListType(List<String> comment, String name, String item) implements Definition {}

  record UnionType(
      List<String> comment, String name, String tag, List<String> constants, List<Member> members)
      implements Definition {}

  record StructType(
      List<String> comment, String name, List<Member> members, Optional<String> extras)
      implements Definition {}

  record ItemType(String name, Optional<String> nil, List<Member> members, Optional<String> extras)
      implements Definition {}

  record NillableType(String name, List<Member> members, Optional<String> extras)
      implements Definition {}

  /** A member; the padding lines its comment up with its neighbours'. */
  record Member(
      String type,
      boolean pointer,
      boolean array,
      String name,
      Optional<Integer> length,
      String padding,
      Optional<String> comment) {
    Member(String type, String name) {
      this(type, false, false, name, Optional.empty(), "", Optional.empty());
    }

    Member paddedTo(int column) {
      String spaces = " ".repeat(Math.max(column - width(), 0));
      return new Member(type, pointer, array, name, length, spaces, comment);
    }

    int width() {
      return type.length()
          + name.length()
          + (pointer ? 1 : 0)
          + (array ? "struct {  *items; size_t count; }".length() : 0);
    }
  }

  Header(Plan plan, Ctypes ctypes) {
    this.plan = plan;
    this.binding = plan.binding();
    this.symbols = binding.symbols();
    this.ctypes = ctypes;
    this.remarks = new Remarks(binding);
    this.extras = new Extras(binding);
  }

  Model model(Banner banner, Tables tables) {
    boolean objects = plan.mode() == Mode.OBJECTS;
    List<ComplexType> types = objects ? binding.scope().complexTypes() : List.of();
    binding.scope().simpleTypes().stream()
        .map(SimpleType::id)
        .filter(this::isShown)
        .forEach(this::defineSimple);
    types.forEach(this::defineStruct);
    return new Model(
        banner,
        plan.mode() != Mode.NOAPI,
        types.stream().map(type -> forward(type.id())).toList(),
        definitions,
        new Helpers(binding, tables).model(types),
        plan.mode() == Mode.NOAPI ? List.of() : symbols.declarations());
  }

  /** Of all named forms, events carry only enumerators. */
  private boolean isShown(TypeId simpleType) {
    return switch (plan.mode()) {
      case OBJECTS -> ctypes.isDeclared(simpleType);
      case SAX -> binding.forms().of(simpleType) instanceof Representation.Enumeration;
      case NOAPI -> false;
    };
  }

  private Forward forward(TypeId type) {
    return new Forward(symbols.type(type), ctypes.of(type));
  }

  private void defineSimple(TypeId type) {
    if (!(binding.forms().of(type) instanceof Representation.Named form)
        || Ctypes.hasNoValues(form)
        || !defined.add(ctypes.of(type))) {
      return;
    }
    String name = ctypes.of(type);
    List<String> comment = Remarks.words(binding.schema().type(form.owner()).origin());
    if (form instanceof Representation.Enumeration enumeration) {
      Symbols.EnumerationNames names = symbols.enumeration(enumeration);
      List<Constant> constants =
          IntStream.range(0, names.constants().size())
              .mapToObj(i -> constant(name, names.constants().get(i), enumeration.values().get(i)))
              .toList();
      definitions.add(
          new EnumType(comment, name, names.function(), symbols.reader(enumeration), constants));
    } else if (form instanceof Representation.Sequence list) {
      defineSimple(list.item());
      definitions.add(new ListType(comment, name, ctypes.of(list.item())));
    } else {
      Representation.Alternatives union = (Representation.Alternatives) form;
      Symbols.UnionNames names = symbols.union(union);
      union.members().forEach(this::defineSimple);
      List<Member> members =
          IntStream.range(0, union.members().size())
              .mapToObj(i -> new Member(ctypes.of(union.members().get(i)), names.members().get(i)))
              .toList();
      definitions.add(new UnionType(comment, name, names.tag(), names.constants(), members));
    }
  }

  private static Constant constant(String type, String name, Representation.Enumerator value) {
    Stream<String> text =
        name.equals(type + "_" + value.text())
            ? Stream.empty()
            : Stream.of(
                Quoting.comment("\"" + Texts.shortened(value.text(), FARTHEST_COMMENT) + "\""));
    return new Constant(
        name,
        Stream.concat(text, Remarks.note(value.documentation()).stream())
            .reduce((first, second) -> first + " " + second));
  }

  private void defineStruct(ComplexType type) {
    Struct struct = binding.structs().layout(type).struct();
    if (!defined.add(ctypes.of(type.id()))) {
      return;
    }
    Stream<TypeId> held = struct.fields().stream().filter(Field::isEmbedded).map(Field::type);
    Stream.concat(struct.base().stream().map(Struct.Base::type), held)
        .map(binding.schema()::type)
        .filter(ComplexType.class::isInstance)
        .forEach(inner -> defineStruct((ComplexType) inner));
    List<String> comment = Remarks.words(struct.owner().origin());
    definitions.add(
        new StructType(
            comment, ctypes.of(type.id()), aligned(members(struct)), extras.ofStruct(struct)));
  }

  /** Also defines the items of the struct's arrays. */
  private List<Member> members(Struct struct) {
    List<Member> members = new ArrayList<>();
    struct
        .base()
        .map(base -> new Member(symbols.type(base.type()), base.member()))
        .ifPresent(members::add);
    Map<Field.Array, List<Field>> arrays =
        struct.fields().stream()
            .filter(field -> field.array().isPresent())
            .collect(Collectors.groupingBy(field -> field.array().orElseThrow()));
    for (Field field : struct.fields()) {
      if (field.array().isEmpty()) {
        members.addAll(single(field));
      } else if (arrays.containsKey(field.array().get())) {
        members.add(array(field.array().get(), arrays.remove(field.array().get())));
      }
    }
    struct.order().map(name -> order(name, struct)).ifPresent(members::add);
    return members;
  }

  private static Member order(String name, Struct struct) {
    int ranks = (int) struct.fields().stream().filter(field -> field.rank().isPresent()).count();
    Optional<String> comment = Optional.of("each child's place in the document, from 1");
    return new Member("uint8_t", false, false, name, Optional.of(ranks), "", comment);
  }

  private Member member(Field field) {
    return new Member(
        ctypes.of(field),
        field.form() == Field.Form.POINTER,
        false,
        field.member(),
        Optional.empty(),
        "",
        remarks.of(field));
  }

  private List<Member> single(Field field) {
    return Stream.concat(
            Stream.concat(field.has().stream(), field.nil().stream())
                .map(flag -> new Member("bool", flag)),
            Stream.of(member(field)))
        .toList();
  }

  private Member array(Field.Array array, List<Field> fields) {
    Field first = fields.get(0);
    if (array.itemType().filter(defined::add).isPresent()) {
      String item = array.itemType().get();
      Optional<String> nil = fields.stream().flatMap(field -> field.nil().stream()).findFirst();
      definitions.add(
          array.tagged()
              ? new ItemType(
                  item,
                  nil,
                  aligned(fields.stream().map(this::member).toList()),
                  extras.ofItem(fields))
              : new NillableType(item, single(first), extras.ofItem(fields)));
    }
    Optional<String> comment =
        array.tagged() ? Optional.of("in document order") : remarks.of(first);
    return new Member(
        ctypes.item(first), false, true, array.member(), Optional.empty(), "", comment);
  }

  private static List<Member> aligned(List<Member> members) {
    int column =
        members.stream()
            .filter(member -> member.comment().isPresent())
            .mapToInt(Member::width)
            .filter(width -> width <= FARTHEST_COMMENT)
            .max()
            .orElse(0);
    return members.stream().map(member -> member.paddedTo(column)).toList();
  }
}
