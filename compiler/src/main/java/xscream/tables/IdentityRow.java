package xscream.tables;

import java.util.List;
import java.util.Optional;
import xscream.identity.NodePath;
import xscream.schema.IdentityConstraint;

/**
 * A key, keyref or unique.
 *
 * @param key numbers a key or unique; a keyref has that of the one that it refers to
 * @param source its file and line
 */
public record IdentityRow(
    String name,
    IdentityConstraint.Kind kind,
    int key,
    Xpath selector,
    List<Xpath> fields,
    Optional<String> source) {
  /** A selector or a field, as written and as its alternatives. */
  public record Xpath(String source, List<NodePath> paths) {}
}
