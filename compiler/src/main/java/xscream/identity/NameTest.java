package xscream.identity;

import java.util.Optional;
import xscream.schema.Name;

/**
 * A test on the name of an element or attribute.
 *
 * @param namespace empty for any; the empty string is no namespace
 * @param local empty for any
 */
public record NameTest(Optional<String> namespace, Optional<String> local) {
  /** Whether a node of this name passes. */
  public boolean matches(Name name) {
    return namespace.map(name.namespace()::equals).orElse(true)
        && local.map(name.local()::equals).orElse(true);
  }
}
