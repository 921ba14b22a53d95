package xscream.identity;

import java.util.List;
import java.util.Optional;

/**
 * One alternative of a selector or field.
 *
 * @param anyDepth whether it starts with ".//": at the context element or any below it
 * @param steps from parent to child, without the "." steps
 * @param attribute of the element that the steps reach; only a field may have one
 */
public record NodePath(boolean anyDepth, List<NameTest> steps, Optional<NameTest> attribute) {}
