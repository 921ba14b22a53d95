package xscream.schema;

import java.util.Map;

/**
 * A value as the schema document spells it.
 *
 * @param namespaces the bindings in scope there, by prefix; the default one has the empty prefix
 */
public record Literal(String text, Map<String, String> namespaces, Location location) {}
