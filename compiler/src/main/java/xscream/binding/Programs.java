package xscream.binding;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import xscream.schema.AttributeUse;
import xscream.schema.ComplexType;
import xscream.schema.Element;
import xscream.schema.SchemaException;
import xscream.schema.SimpleType;
import xscream.schema.Type;
import xscream.schema.TypeAlternative;
import xscream.schema.XpathExpression;
import xscream.xpath.Program;
import xscream.xpath.Reach;
import xscream.xpath.Role;

/** The compiled tests of all assertions and alternatives that a parser keeps. */
public final class Programs {
  private final Map<Key, Program> known = new LinkedHashMap<>();

  /** Of the tests of alternatives. */
  private final Set<Reach> chosenBy = new LinkedHashSet<>();

  private record Key(XpathExpression test, Role role) {}

  /** It reports the faults of all tests at once. */
  Programs(Scope scope) {
    Set<Key> keys = new LinkedHashSet<>();
    scope.types().forEach(type -> keys.addAll(keysOf(type)));
    for (Element element : scope.elements()) {
      for (TypeAlternative alternative : element.alternatives()) {
        alternative.test().ifPresent(test -> keys.add(new Key(test, Role.ALTERNATIVE)));
      }
    }
    Set<SchemaException.Problem> problems = new LinkedHashSet<>();
    for (Key key : keys) {
      try {
        known.put(key, Program.of(key.test(), key.role()));
      } catch (SchemaException e) {
        problems.addAll(e.problems());
      }
    }
    if (!problems.isEmpty()) {
      throw new SchemaException(new ArrayList<>(problems));
    }
    keys.stream()
        .filter(key -> key.role() == Role.ALTERNATIVE)
        .forEach(key -> chosenBy.add(get(key).reach()));
  }

  public List<Program> all() {
    return List.copyOf(known.values());
  }

  /** The assertions of a complex type, or the facets of a simple one. */
  public List<Program> of(Type type) {
    return keysOf(type).stream().map(this::get).toList();
  }

  public Program of(TypeAlternative alternative) {
    return alternative
        .test()
        .map(test -> get(new Key(test, Role.ALTERNATIVE)))
        .orElse(Program.OTHERWISE);
  }

  /** Whether the attribute is inheritable, and some alternative may read it. */
  public boolean isInherited(AttributeUse use) {
    return use.inheritable()
        && chosenBy.stream()
            .anyMatch(
                reach ->
                    reach.needs().contains(Reach.Need.SUBTREE)
                        || reach.children().stream()
                            .anyMatch(
                                child ->
                                    child.isAttribute() && child.matches(use.attribute().name())));
  }

  private Program get(Key key) {
    return Objects.requireNonNull(known.get(key));
  }

  private static List<Key> keysOf(Type type) {
    if (type instanceof ComplexType complex) {
      Role role =
          complex.content() instanceof ComplexType.Simple
              ? Role.ASSERTION_WITH_VALUE
              : Role.ASSERTION;
      return complex.assertions().stream().map(test -> new Key(test, role)).toList();
    }
    return ((SimpleType) type)
        .facets().assertions().stream().map(test -> new Key(test, Role.FACET)).toList();
  }
}
