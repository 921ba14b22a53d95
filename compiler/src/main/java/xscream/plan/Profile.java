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
import xscream.schema.XmlLimits;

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
      XmlLimits.PROPERTIES.forEach(factory::setProperty);
      factory.setXMLResolver(
          (publicId, systemId, base, namespace) -> InputStream.nullInputStream());
      try (InputStream in = Files.newInputStream(sample)) {
        profile.read(sample, factory.createXMLStreamReader(in));
      } catch (XMLStreamException e) {
        throw refusal(sample, "is not XML: " + String.valueOf(e.getMessage()).replace('\n', ' '));
      }
    }
    return profile;
  }

  private static UsageException refusal(Path sample, String fault) {
    return new UsageException("--profile " + sample + " " + fault);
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
          throw refusal(sample, "has the root " + name + ", which the schema does not declare");
        }
        TypeId parent = open.isEmpty() ? Schema.ANY_TYPE : open.element();
        weights.merge(parent, tagSize(reader), Long::sum);
        TypeId global = globals.getOrDefault(name, Schema.ANY_TYPE);
        TypeId declared =
            children.computeIfAbsent(parent, this::childrenOf).getOrDefault(name, global);
        open.push(namedType(reader).orElse(declared));
      }
    }
  }

  private static long tagSize(XMLStreamReader reader) {
    long size = 2L * reader.getLocalName().length();
    for (int i = 0; i < reader.getAttributeCount(); i++) {
      size += reader.getAttributeLocalName(i).length() + reader.getAttributeValue(i).length();
    }
    return size;
  }

  private Optional<TypeId> namedType(XMLStreamReader reader) {
    return Optional.ofNullable(reader.getAttributeValue(INSTANCE, "type"))
        .map(text -> namedTypes.get(resolve(text.strip(), reader)));
  }

  private static Name resolve(String text, XMLStreamReader reader) {
    int colon = text.indexOf(':');
    String prefix = text.substring(0, Math.max(colon, 0));
    String namespace = reader.getNamespaceContext().getNamespaceURI(prefix);
    return new Name(Objects.requireNonNullElse(namespace, ""), text.substring(colon + 1));
  }

  private Map<Name, TypeId> childrenOf(TypeId parent) {
    Map<Name, TypeId> types = new HashMap<>();
    if (scope.schema().type(parent) instanceof ComplexType type) {
      scope.children(type).forEach(child -> types.putIfAbsent(child.name(), child.type()));
    }
    return types;
  }
}
