package xscream.binding;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import xscream.schema.Attribute;
import xscream.schema.ComplexType;
import xscream.schema.Element;
import xscream.schema.Name;
import xscream.schema.Origin;
import xscream.schema.Schema;
import xscream.schema.Type;
import xscream.schema.TypeId;

/**
 * The names that a parser's header declares at file scope. Each derives from a component's path.
 */
public final class Symbols {
  private final Naming naming;
  private final Spelling spelling;
  private final Schema schema;
  private final Namer namer;
  private final Map<TypeId, String> types = new HashMap<>();
  private final Map<Key, Declaration> declarations = new LinkedHashMap<>();
  private final Map<TypeId, EnumerationNames> enumerations = new LinkedHashMap<>();
  private final Map<TypeId, UnionNames> unions = new HashMap<>();
  private final Map<TypeId, String> readers = new HashMap<>();
  private final Map<TypeId, String> casts = new HashMap<>();

  /**
   * What the user has chosen.
   *
   * @param prefixes those that stand in for {@code name}, by namespace
   */
  public record Naming(
      String name, Map<String, String> prefixes, Overrides overrides, Spelling spelling) {}

  /** The function that gives an enumerator's text, and the enumerators. */
  public record EnumerationNames(String function, List<String> constants) {}

  /** The enum that tags a union, its constants, and the union's members. */
  public record UnionNames(String tag, List<String> constants, List<String> members) {}

  private record Key(
      String namespace, List<String> path, Name name, TypeId type, boolean attribute) {}

  /** Types claim their names first, and among them those that the schema names. */
  Symbols(Scope scope, Representations forms, Naming naming) {
    this.naming = naming;
    this.spelling = naming.spelling();
    this.schema = scope.schema();
    this.namer = new Namer(naming.overrides(), "");
    namer.reserve(naming.name() + "_schema");
    Comparator<Type> builtInLast =
        Comparator.comparing(type -> type.origin().namespace().equals(Name.XSD));
    List<Type> owners =
        scope.types().stream()
            .filter(type -> ownsName(type, forms))
            .sorted(builtInLast.thenComparing(type -> type.name().isEmpty()))
            .toList();
    owners.forEach(this::nameType);
    for (Type type : owners) {
      if (type instanceof ComplexType) {
        casts.put(type.id(), derived(type, "as"));
      } else if (forms.of(type.id()) instanceof Representation.Enumeration enumeration) {
        nameEnumerators(enumeration);
      } else if (forms.of(type.id()) instanceof Representation.Alternatives union) {
        nameMembers(union);
      }
    }
    scope.elements().forEach(element -> declare(keyOf(element)));
    for (ComplexType type : scope.complexTypes()) {
      type.attributes().forEach(use -> declare(keyOf(use.attribute())));
    }
    scope.attributes().forEach(attribute -> declare(keyOf(attribute)));
    enumerations.keySet().forEach(owner -> readers.put(owner, helper(owner, "from_text")));
  }

  private static boolean ownsName(Type type, Representations forms) {
    return type instanceof ComplexType
        || (forms.of(type.id()) instanceof Representation.Named form
            && form.owner().equals(type.id()));
  }

  /** The prefix of files, and of the symbols that belong to no namespace. */
  public String name() {
    return naming.name();
  }

  /** The C type of a complex type, or of the owner of a named representation. */
  public String type(TypeId id) {
    return Objects.requireNonNull(types.get(id));
  }

  public String cast(TypeId complexType) {
    return Objects.requireNonNull(casts.get(complexType));
  }

  public EnumerationNames enumeration(Representation.Enumeration form) {
    return Objects.requireNonNull(enumerations.get(form.owner()));
  }

  /** The function that gives the enumerator of a text. */
  public String reader(Representation.Enumeration form) {
    return Objects.requireNonNull(readers.get(form.owner()));
  }

  public UnionNames union(Representation.Alternatives form) {
    return Objects.requireNonNull(unions.get(form.owner()));
  }

  public Declaration of(Element element) {
    return Objects.requireNonNull(declarations.get(keyOf(element)));
  }

  public Declaration of(Attribute attribute) {
    return Objects.requireNonNull(declarations.get(keyOf(attribute)));
  }

  public List<Declaration> declarations() {
    return List.copyOf(declarations.values());
  }

  /** A new symbol that goes with a complex type, such as po_as_Item for the verb "as". */
  public String derived(Type type, String verb) {
    String prefix = prefix(type.origin().namespace());
    String name = type(type.id());
    return namer.claimUnlessChosen(
        prefix + verb + "_" + (name.startsWith(prefix) ? name.substring(prefix.length()) : name),
        name);
  }

  /** A new symbol that starts with a type's name, such as po_Item_value for the word "value". */
  public String helper(TypeId type, String word) {
    return namer.claimUnlessChosen(type(type) + "_" + word, word);
  }

  /** A word for a type or element, to build private names from. It need not be unique. */
  public static String word(Origin origin) {
    return Spelling.ASCII.type(origin.path());
  }

  /** The same in the style of a struct's member. */
  public static String word(Name name) {
    return Spelling.ASCII.field(name.local());
  }

  /** The same for a namespace. */
  public static String word(String namespace) {
    return Spelling.ASCII.namespace(namespace);
  }

  String claimItem(Origin group) {
    return namer.claim(
        prefix(group.namespace()) + spelling.type(group.path()) + "_Item",
        group.namespace() + group.path());
  }

  String claimItem(TypeId struct, String word) {
    return namer.claim(type(struct) + "_" + word, word, "2", "3", "4");
  }

  Spelling spelling() {
    return spelling;
  }

  /** The scope of a struct's members. */
  Namer members(String struct) {
    return new Namer(naming.overrides(), struct + ".");
  }

  /** All with which symbols start, without their "_". */
  Stream<String> prefixes() {
    return Stream.concat(Stream.of(naming.name()), naming.prefixes().values().stream());
  }

  String prefixOf(String namespace) {
    return naming.prefixes().getOrDefault(namespace, naming.name());
  }

  private String prefix(String namespace) {
    return prefixOf(namespace) + "_";
  }

  private void nameType(Type type) {
    Origin origin = type.origin();
    String wanted = prefix(origin.namespace()) + spelling.type(origin.path());
    String namespace = spelling.namespace(origin.namespace());
    String identity = origin.namespace() + origin.path();
    types.put(
        type.id(),
        type.name().isPresent()
            ? namer.claim(wanted, identity, namespace)
            : namer.claim(wanted, identity, "Element", namespace));
  }

  /**
   * Values that C can spell as they are go first, so that one with a sign cannot take their name.
   */
  private void nameEnumerators(Representation.Enumeration form) {
    String stem = type(form.owner()) + "_";
    String function = namer.claim(stem + "name", stem);
    List<String> texts = form.values().stream().map(Representation.Enumerator::text).toList();
    Map<String, Long> uses =
        texts.stream().collect(Collectors.groupingBy(spelling::kept, Collectors.counting()));
    Map<String, String> names = new HashMap<>();
    Comparator<String> plainFirst = Comparator.comparing(text -> !spelling.kept(text).equals(text));
    for (String text : texts.stream().sorted(plainFirst).toList()) {
      String word = spelling.kept(text);
      if (!word.equals(text)
          && (uses.getOrDefault(word, 0L) > 1 || word.chars().allMatch(c -> c == '_'))) {
        word = spelling.withSigns(text);
      }
      names.put(text, namer.claim(stem + (word.isEmpty() ? "empty" : word), text, "value"));
    }
    enumerations.put(
        form.owner(), new EnumerationNames(function, texts.stream().map(names::get).toList()));
  }

  private void nameMembers(Representation.Alternatives form) {
    String stem = type(form.owner());
    Namer members = members(stem);
    members.reserve("kind");
    List<String> constants = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (TypeId member : form.members()) {
      List<String> path = schema.type(member).origin().path();
      String word = path.get(path.size() - 1);
      constants.add(namer.claim(stem + "_" + spelling.kept(word), path.toString()));
      names.add(members.claim(spelling.field(word), path.toString()));
    }
    unions.put(form.owner(), new UnionNames(namer.claim(stem + "_Kind", stem), constants, names));
  }

  private static Key keyOf(Element element) {
    return new Key(
        element.origin().namespace(),
        element.origin().path(),
        element.name(),
        element.type(),
        false);
  }

  private static Key keyOf(Attribute attribute) {
    return new Key(
        attribute.origin().namespace(),
        attribute.origin().path(),
        attribute.name(),
        attribute.type(),
        true);
  }

  private void declare(Key key) {
    if (declarations.containsKey(key)) {
      return;
    }
    List<String> parents = key.path().subList(0, key.path().size() - 1);
    String wanted =
        prefix(key.namespace())
            + "id_"
            + (parents.isEmpty() ? "" : spelling.type(parents) + "_")
            + spelling.kept(key.name().local());
    String identity = key.namespace() + key.path() + key.name();
    String namespace = spelling.namespace(key.namespace());
    String symbol =
        key.attribute()
            ? namer.claim(wanted, identity, "attr", namespace)
            : namer.claim(wanted, identity, namespace);
    int number = Declaration.ANY.number() + 1 + declarations.size();
    declarations.put(key, new Declaration(number, symbol, key.name(), key.attribute()));
  }
}
