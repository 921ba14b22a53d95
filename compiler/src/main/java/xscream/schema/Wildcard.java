package xscream.schema;

import java.util.List;

/**
 * An xs:any or xs:anyAttribute.
 *
 * @param negated whether it allows all namespaces but those listed
 * @param namespaces sorted; the empty string is no namespace
 */
public record Wildcard(boolean negated, List<String> namespaces, Process process) implements Term {
  /** The attribute processContents. */
  public enum Process {
    STRICT,
    LAX,
    SKIP
  }

  public boolean allows(String namespace) {
    return namespaces.contains(namespace) != negated;
  }
}
