package xscream.image;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import xscream.binding.Declaration;
import xscream.binding.Field;
import xscream.schema.ElementId;
import xscream.schema.Name;
import xscream.schema.Schema;
import xscream.schema.TypeId;
import xscream.schema.XsdVersion;
import xscream.tables.ComplexRow;
import xscream.tables.ElementRow;
import xscream.tables.Namespaces;
import xscream.tables.SchemaTables;
import xscream.tables.SimpleRow;
import xscream.tables.TypeRow;

/** The numbers by which an image refers to its rows. A type comes after all that it is made of. */
final class Numbering {
  private final Namespaces namespaces;
  private final XsdVersion version;
  private final Map<TypeId, TypeRow> rows = new HashMap<>();
  private final Map<TypeId, Integer> typeNumbers = new HashMap<>(Map.of(Schema.ANY_TYPE, 0));
  private final List<TypeRow> types = new ArrayList<>();
  private final Map<ElementId, Integer> elements = new HashMap<>();
  private final SortedMap<Integer, Declaration> declarations = new TreeMap<>();
  private final int firstAttribute;

  Numbering(SchemaTables tables) {
    namespaces = tables.namespaces();
    version = tables.version();
    tables.types().forEach(type -> rows.put(type.id(), type));
    for (Class<?> sort : List.of(TypeRow.BuiltIn.class, SimpleRow.class, ComplexRow.class)) {
      tables.types().stream()
          .filter(type -> sort.isInstance(type.body()))
          .forEach(type -> number(type.id()));
    }
    for (ElementRow element : tables.elements()) {
      elements.put(element.id(), elements.size());
      declarations.put(element.declaration().number(), element.declaration());
    }
    firstAttribute = declarations.size();
    Stream.concat(
            types.stream()
                .flatMap(
                    type ->
                        type.body() instanceof ComplexRow complex
                            ? complex.attributes().stream()
                            : Stream.empty()),
            tables.attributes().stream())
        .forEach(
            attribute ->
                declarations.put(attribute.declaration().number(), attribute.declaration()));
  }

  /** Those of one sort, in the image's order. */
  List<TypeRow> types(Class<? extends TypeRow.Body> sort) {
    return types.stream().filter(type -> sort.isInstance(type.body())).toList();
  }

  TypeRow row(TypeId type) {
    return Objects.requireNonNull(rows.get(type));
  }

  List<Declaration> declarations(boolean ofAttributes) {
    return declarations.values().stream().filter(each -> each.attribute() == ofAttributes).toList();
  }

  int of(TypeId type) {
    return Objects.requireNonNull(typeNumbers.get(type));
  }

  int of(ElementId element) {
    return Objects.requireNonNull(elements.get(element));
  }

  /** Elements and attributes each count from 0. What a wildcard takes is -1. */
  int of(Declaration declaration) {
    return declaration.number()
        - Declaration.ANY.number()
        - 1
        - (declaration.attribute() ? firstAttribute : 0);
  }

  /** Whether the image has the parts that only XSD 1.1 needs. */
  boolean isNewer() {
    return version == XsdVersion.V1_1;
  }

  Comparator<Name> nameOrder() {
    return namespaces.order();
  }

  int ofNamespace(String uri) {
    return namespaces.of(uri);
  }

  private void number(TypeId id) {
    if (typeNumbers.containsKey(id)) {
      return;
    }
    TypeRow type = row(id);
    number(type.base());
    if (type.body() instanceof SimpleRow simple) {
      simple.item().ifPresent(this::number);
      simple.members().forEach(this::number);
      simple.standIns().forEach(this::number);
    } else if (type.body() instanceof ComplexRow complex) {
      complex.struct().fields().stream()
          .filter(field -> field.form() == Field.Form.INLINE && field.array().isEmpty())
          .forEach(field -> number(field.type()));
    }
    typeNumbers.put(id, typeNumbers.size());
    types.add(type);
  }
}
