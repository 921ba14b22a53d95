package xscream.binding;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import xscream.schema.ComplexType;
import xscream.schema.Element;
import xscream.schema.Name;
import xscream.schema.NearNames;
import xscream.schema.Schema;
import xscream.schema.SchemaException.Problem;
import xscream.schema.TypeAlternative;
import xscream.schema.TypeId;
import xscream.xpath.Operation;
import xscream.xpath.Program;
import xscream.xpath.Reach;

/**
 * Follows the paths of each assertion through the schema's types, and warns of those that can find
 * nothing. XSD allows them, but they are nearly always a slip that makes a test useless.
 */
public final class TestWarnings {
  private final Scope scope;

  /**
   * The names that one test reads and that some type has, and the others with what stands there.
   */
  private final Set<String> found = new HashSet<>();

  private final Map<String, String> missed = new LinkedHashMap<>();

  private TestWarnings(Scope scope) {
    this.scope = scope;
  }

  public static void report(Binding binding, Consumer<Problem> warnings) {
    Set<Problem> problems = new LinkedHashSet<>();
    for (Program program : binding.programs().all()) {
      if (program.operations().anyMatch(operation -> operation.code() == Operation.Code.DOCUMENT)) {
        problems.add(
            new Problem(
                program.location(),
                "a test sees no document, so a path that starts with / fails; start it with ./"));
      }
    }
    for (ComplexType type : binding.scope().complexTypes()) {
      List<Program> programs = binding.programs().of(type);
      int inherited =
          binding.schema().type(type.base()) instanceof ComplexType base
              ? base.assertions().size()
              : 0;
      for (Program program : programs.subList(inherited, programs.size())) {
        new TestWarnings(binding.scope()).check(program, type).forEach(problems::add);
      }
    }
    problems.forEach(warnings);
  }

  private Stream<Problem> check(Program program, ComplexType type) {
    follow(program.reach(), Set.of(type.id()));
    missed.keySet().removeAll(found);
    return missed.values().stream().map(message -> new Problem(program.location(), message));
  }

  private void follow(Reach reach, Set<TypeId> declared) {
    List<ComplexType> types = new ArrayList<>();
    for (TypeId id : declared) {
      Stream.concat(Stream.of(scope.schema().type(id)), scope.namedDescendants(id).stream())
          .filter(ComplexType.class::isInstance)
          .forEach(type -> types.add((ComplexType) type));
    }
    for (Reach step : reach.children()) {
      boolean isOpen =
          step.atAnyDepth()
              || declared.contains(Schema.ANY_TYPE)
              || types.stream().anyMatch(type -> isOpen(type, step));
      if (isOpen) {
        allOf(step).forEach(each -> found.add(spelled(each)));
      } else if (step.isAttribute()) {
        note(
            step,
            types.stream()
                .flatMap(type -> type.attributes().stream())
                .map(use -> use.attribute().name())
                .toList());
      } else {
        followChild(step, types.stream().flatMap(type -> scope.children(type).stream()).toList());
      }
    }
  }

  private void followChild(Reach step, List<Element> children) {
    note(step, children.stream().map(Element::name).toList());
    Set<TypeId> types = new LinkedHashSet<>();
    for (Element child : children) {
      if (step.matches(child.name())) {
        types.add(child.type());
        child.alternatives().stream().map(TypeAlternative::type).forEach(types::add);
      }
    }
    if (!types.isEmpty()) {
      follow(step, types);
    }
  }

  private boolean isOpen(ComplexType type, Reach step) {
    if (step.isAttribute()) {
      return type.attributeWildcard().isPresent()
          || step.name().namespace().filter(Name.XSD.concat("-instance")::equals).isPresent();
    }
    return scope.model(type).stream()
        .flatMap(model -> model.states().stream())
        .anyMatch(state -> state.wildcard().isPresent());
  }

  private void note(Reach step, List<Name> names) {
    String local = step.name().local().orElse("");
    if (local.isEmpty() || names.stream().anyMatch(step::matches)) {
      found.add(spelled(step));
      return;
    }
    String hint =
        names.stream()
            .filter(name -> name.local().equals(local))
            .findFirst()
            .map(name -> "; '" + name + "' needs a prefix, or xpathDefaultNamespace")
            .orElseGet(() -> NearNames.hint(local, names.stream().map(Name::local).toList()));
    missed.putIfAbsent(
        spelled(step),
        "the test reads '" + spelled(step) + "', which the schema does not allow there" + hint);
  }

  private static Stream<Reach> allOf(Reach reach) {
    return Stream.concat(Stream.of(reach), reach.children().stream().flatMap(TestWarnings::allOf));
  }

  private static String spelled(Reach step) {
    return (step.isAttribute() ? "@" : "")
        + new Name(step.name().namespace().orElse(""), step.name().local().orElse("*"));
  }
}
