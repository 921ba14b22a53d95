package xscream.schema;

/**
 * An XPath that is still text.
 *
 * @param source the text, its place, and the namespace bindings in scope there
 * @param defaultNamespace that of element and type names without a prefix, as xpathDefaultNamespace
 *     gives it; empty for none
 */
public record XpathExpression(Literal source, String defaultNamespace) {}
