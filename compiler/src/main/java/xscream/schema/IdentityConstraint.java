package xscream.schema;

import java.util.List;
import java.util.Optional;

/**
 * An xs:unique, xs:key or xs:keyref. Its XPaths are still text.
 *
 * @param refer the key or unique that a keyref refers to
 */
public record IdentityConstraint(
    Name name,
    Kind kind,
    XpathExpression selector,
    List<XpathExpression> fields,
    Optional<Name> refer,
    Location location) {

  /** Which of the three it is. */
  public enum Kind {
    UNIQUE,
    KEY,
    KEYREF
  }
}
