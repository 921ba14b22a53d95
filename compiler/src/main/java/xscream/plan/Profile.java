package xscream.plan;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import xscream.binding.Scope;
import xscream.schema.ComplexType;
import xscream.schema.Element;
import xscream.schema.Name;
import xscream.schema.Schema;
import xscream.schema.TypeId;
import xscream.schema.UsageException;

/** Where sample documents spend their bytes: for each type, about how many its children take. */
public final class Profile {
  private static final String INSTANCE = "http://www.w3.org/2001/XMLSchema-instance";

  private final Scope scope;
  private final Map<Name, TypeId> globals = new HashMap<>();
  private final Map<Name, TypeId> namedTypes = new HashMap<>();
  private final Map<TypeId, Map<Name, TypeId>> children = new HashMap<>();
  private final Map<TypeId, Long> weights = new HashMap<>();

  private Profile(Scope scope) {
    this.scope = scope;
    scope.elements().stream()
        .filter(Element::global)
        .forEach(element -> globals.put(element.name(), element.type()));
    scope.types().forEach(type -> type.name().ifPresent(name -> namedTypes.put(name, type.id())));
  }

  /** The samples need not be valid, but must have a root that the schema declares. */
  public static Profile of(Scope scope, List<Path> samples) throws IOException {
    Profile profile = new Profile(scope);
    for (Path sample : samples) {
      XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
      factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
      factory.setXMLResolver(
          (publicId, systemId, base, namespace) -> InputStream.nullInputStream());
      try (InputStream in = Files.newInputStream(sample)) {
        profile.read(sample, factory.createXMLStreamReader(in));
      } catch (XMLStreamException e) {
        throw new UsageException(
            "--profile "
                + sample
                + " is not XML: "
                + String.valueOf(e.getMessage()).replace('\n', ' '));
      }
    }
    return profile;
  }

  long weight(TypeId type) {
    return weights.getOrDefault(type, 0L);
  }

  private void read(Path sample, XMLStreamReader reader) throws XMLStreamException {
    Deque<TypeId> open = new ArrayDeque<>();
    while (reader.hasNext()) {
      int event = reader.next();
      if (event == XMLStreamConstants.END_ELEMENT) {
        open.pop();
      } else if (event == XMLStreamConstants.START_ELEMENT) {
        Name name = new Name(reader.getName().getNamespaceURI(), reader.getLocalName());
        if (open.isEmpty() && !globals.containsKey(name)) {
          throw new UsageException(
              "--profile "
                  + sample
                  + " has the root "
                  + name
                  + ", which the schema does not declare");
        }
        TypeId parent = open.isEmpty() ? Schema.ANY_TYPE : open.element();
        weights.merge(parent, tagSize(reader), Long::sum);
        open.push(
            namedType(reader)
                .orElse(
                    childrenOf(parent)
                        .getOrDefault(name, globals.getOrDefault(name, Schema.ANY_TYPE))));
      }
    }
  }

  private static long tagSize(XMLStreamReader reader) {
    return 2L * reader.getLocalName().length()
        + IntStream.range(0, reader.getAttributeCount())
            .map(
                i ->
                    reader.getAttributeLocalName(i).length() + reader.getAttributeValue(i).length())
            .sum();
  }

  private Optional<TypeId> namedType(XMLStreamReader reader) {
    return Optional.ofNullable(reader.getAttributeValue(INSTANCE, "type"))
        .map(String::strip)
        .map(
            text -> {
              int colon = text.indexOf(':');
              String namespace =
                  reader
                      .getNamespaceContext()
                      .getNamespaceURI(text.substring(0, Math.max(colon, 0)));
              return namedTypes.get(
                  new Name(Objects.requireNonNullElse(namespace, ""), text.substring(colon + 1)));
            });
  }

  private Map<Name, TypeId> childrenOf(TypeId parent) {
    return children.computeIfAbsent(
        parent,
        id ->
            scope.schema().type(id) instanceof ComplexType type
                ? scope.children(type).stream()
                    .collect(
                        Collectors.toMap(Element::name, Element::type, (first, second) -> first))
                : Map.of());
  }
}
