package xscream.tables;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import xscream.binding.Scope;
import xscream.identity.NameTest;
import xscream.identity.XPaths;
import xscream.schema.ComplexType;
import xscream.schema.Element;
import xscream.schema.IdentityConstraint;
import xscream.schema.Name;
import xscream.schema.Wildcard;
import xscream.xpath.Program;

/** Numbers the namespaces that a parser's tables mention. The first four are the runtime's. */
public final class Namespaces {
  private static final List<String> FIXED =
      List.of(
          "",
          "http://www.w3.org/XML/1998/namespace",
          "http://www.w3.org/2001/XMLSchema-instance",
          Name.XSD);

  /** The order of every table that the runtime searches: by size in UTF-8, then by bytes. */
  public static final Comparator<String> TABLE_ORDER =
      Comparator.comparing(
          text -> text.getBytes(StandardCharsets.UTF_8),
          Comparator.<byte[]>comparingInt(bytes -> bytes.length)
              .thenComparing(Arrays::compareUnsigned));

  private final List<String> uris = new ArrayList<>(FIXED);
  private final Map<String, Integer> numbers = new HashMap<>();

  /** Gathers them from all components in scope. */
  public Namespaces(Scope scope, List<Program> programs) {
    Set<String> found = new TreeSet<>(TABLE_ORDER);
    programs.stream().flatMap(Program::namespaces).forEach(found::add);
    scope.types().forEach(type -> type.name().ifPresent(name -> found.add(name.namespace())));
    scope.attributes().forEach(attribute -> found.add(attribute.name().namespace()));
    for (ComplexType type : scope.complexTypes()) {
      type.attributes().forEach(use -> found.add(use.attribute().name().namespace()));
      Stream<Wildcard> wildcards =
          scope.model(type).stream()
              .flatMap(model -> model.states().stream())
              .flatMap(state -> state.wildcard().stream());
      Stream.concat(wildcards, type.attributeWildcard().stream())
          .forEach(
              wildcard -> {
                found.addAll(wildcard.namespaces());
                wildcard.excluded().forEach(name -> found.add(name.namespace()));
              });
    }
    for (Element element : scope.elements()) {
      found.add(element.name().namespace());
      element.identityConstraints().stream()
          .flatMap(Namespaces::tests)
          .forEach(test -> test.namespace().ifPresent(found::add));
    }
    FIXED.forEach(found::remove);
    uris.addAll(found);
    uris.forEach(uri -> numbers.put(uri, numbers.size()));
  }

  private static Stream<NameTest> tests(IdentityConstraint constraint) {
    return Stream.concat(
            XPaths.selector(constraint.selector()).stream(),
            constraint.fields().stream().flatMap(field -> XPaths.field(field).stream()))
        .flatMap(path -> Stream.concat(path.steps().stream(), path.attribute().stream()));
  }

  public List<String> uris() {
    return Collections.unmodifiableList(uris);
  }

  /** Those after the runtime's. */
  public List<String> own() {
    return uris().subList(FIXED.size(), uris.size());
  }

  public int of(String uri) {
    return Objects.requireNonNull(numbers.get(uri));
  }

  /** The order of tables of names. */
  public Comparator<Name> order() {
    return Comparator.<Name>comparingInt(name -> of(name.namespace()))
        .thenComparing(Name::local, TABLE_ORDER);
  }
}
