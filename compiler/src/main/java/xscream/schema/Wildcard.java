package xscream.schema;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * An xs:any or xs:anyAttribute.
 *
 * @param negated whether it allows all namespaces but those listed
 * @param namespaces sorted; the empty string is no namespace
 * @param excluded the names of notQName, with those that ##defined stands for
 * @param excludesSiblings whether notQName has ##definedSibling
 */
public record Wildcard(
    boolean negated,
    List<String> namespaces,
    Process process,
    Set<Name> excluded,
    boolean excludesSiblings)
    implements Term {
  /** One that goes by namespaces alone. */
  public Wildcard(boolean negated, List<String> namespaces, Process process) {
    this(negated, namespaces, process, Set.of(), false);
  }

  /** The attribute processContents. */
  public enum Process {
    STRICT,
    LAX,
    SKIP
  }

  public boolean allows(String namespace) {
    return namespaces.contains(namespace) != negated;
  }

  public boolean allows(Name name) {
    return allows(name.namespace()) && !excluded.contains(name);
  }

  /** The same in a content model that declares these names, with ##definedSibling spelled out. */
  public Wildcard among(Collection<Name> siblings) {
    if (!excludesSiblings) {
      return this;
    }
    Set<Name> all = new HashSet<>(excluded);
    siblings.stream().filter(this::allows).forEach(all::add);
    return new Wildcard(negated, namespaces, process, Set.copyOf(all), false);
  }
}
