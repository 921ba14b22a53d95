package xscream.tables;

import java.util.List;
import java.util.SortedMap;
import xscream.binding.Binding;
import xscream.schema.XsdVersion;
import xscream.xpath.Program;

/**
 * All that the runtime must know of a schema, as rows that refer to each other by id. They hold no
 * offsets and no hints for speed. Generated C and an image are two spellings of them.
 *
 * @param validates false for a parser that checks only well-formedness and namespaces
 * @param openRoot whether an undeclared root may name its type with xsi:type
 * @param prefixes by namespace, as the schema's documents have them
 * @param types all but xs:anyType
 * @param attributes the global ones that a wildcard may take, in table order
 * @param tests of all assertions and alternatives, each once
 */
public record SchemaTables(
    XsdVersion version,
    boolean validates,
    boolean openRoot,
    Namespaces namespaces,
    SortedMap<String, String> prefixes,
    List<TypeRow> types,
    List<ElementRow> elements,
    List<AttributeRow> attributes,
    List<Program> tests) {
  public static SchemaTables of(Binding binding) {
    return new Tabulator(binding).tables();
  }
}
