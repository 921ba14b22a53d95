package xscream.schema;

import java.util.List;

/**
 * Where a component comes from.
 *
 * @param namespace the target namespace of the global component that holds it
 * @param path local names from that global component (type, element, attribute, group or attribute
 *     group) down to this one. An anonymous type has the path of the element or attribute that it
 *     types; one inside another simple type adds "base", "item", or "member" and its number from 1.
 * @param documentation the text of its xs:documentation, or empty
 */
public record Origin(
    String namespace, List<String> path, Location location, String documentation) {}
