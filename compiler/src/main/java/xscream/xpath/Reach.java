package xscream.xpath;

import java.util.List;
import java.util.Set;
import xscream.identity.NameTest;
import xscream.schema.Name;

/**
 * The nodes that a test may read, as a tree of names whose root is the tested element.
 *
 * @param atAnyDepth below its parent; for an attribute, on the parent too
 */
public record Reach(
    NameTest name, boolean isAttribute, boolean atAnyDepth, Set<Need> needs, List<Reach> children) {

  /** What must be kept of a node besides its name. */
  public enum Need {
    /** For an element with children, that is all its text. */
    VALUE,
    SUBTREE,
    PREFIX
  }

  /** Whether the start tag has all of it. */
  public boolean liesInTag() {
    return !needs.contains(Need.VALUE)
        && !needs.contains(Need.SUBTREE)
        && children.stream().allMatch(child -> child.isAttribute && !child.atAnyDepth);
  }

  /** Whether a node of this name may be the one that it stands for. */
  public boolean matches(Name other) {
    return name.namespace().map(other.namespace()::equals).orElse(true)
        && name.local().map(other.local()::equals).orElse(true);
  }
}
