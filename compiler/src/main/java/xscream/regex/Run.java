package xscream.regex;

import java.util.List;

/**
 * From {@code min} to {@code max} characters of one class.
 *
 * @param ranges at least one, ascending, and inside U+0020 to U+007E
 * @param max at least 1, and Integer.MAX_VALUE when unbounded
 */
public record Run(List<Range> ranges, int min, int max) {}
