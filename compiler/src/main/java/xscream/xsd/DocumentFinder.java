package xscream.xsd;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import xscream.schema.Name;
import xscream.schema.SchemaException;
import xscream.schema.SchemaException.Problem;
import xscream.schema.XsdVersion;

/** Finds and parses single documents: each file once, however its path is spelled. */
final class DocumentFinder {
  private record Key(Path realPath, String namespace) {}

  /** The schemas in one file, and the files that a WSDL document leads to. */
  private record Contents(List<Document> schemas, List<Path> links) {}

  private final DocumentParser parser;
  private final Sources sources;
  private final Catalogs catalogs;
  private final Map<Path, Path> spellings = new LinkedHashMap<>();

  /** Schemas without a target namespace, which are parsed again for each that they take on. */
  private final Map<Key, Contents> chameleons = new HashMap<>();

  private final Map<Path, Contents> settled = new HashMap<>();

  private final Set<Document> embedded = new HashSet<>();
  private final Absences absences = new Absences();
  private final Consumer<Problem> warnings;

  DocumentFinder(Sources sources, XsdVersion version, Consumer<Problem> warnings) {
    this.sources = sources;
    this.catalogs = sources.catalogs();
    this.parser = new DocumentParser(catalogs, version, warnings);
    this.warnings = warnings;
  }

  /** Every file that has been read. */
  List<Path> files() {
    return Stream.of(spellings.values(), parser.entityFiles(), catalogs.reached())
        .flatMap(Collection::stream)
        .toList();
  }

  /** Whether a schema stands inside a WSDL document. */
  boolean isEmbedded(Document document) {
    return embedded.contains(document);
  }

  /**
   * Reads a schema, which takes on {@code adopted} if it states no target namespace. A WSDL file
   * gives all the schemas that it holds or leads to.
   */
  List<Document> read(Path file, String adopted) throws IOException {
    Set<Document> found = new LinkedHashSet<>();
    Set<Path> seen = new HashSet<>();
    Deque<Path> pending = new ArrayDeque<>(List.of(file));
    while (!pending.isEmpty()) {
      Path next = pending.remove();
      Path real = Files.isRegularFile(next) ? next.toRealPath() : next.toAbsolutePath().normalize();
      if (seen.add(real)) {
        Contents contents = contents(next, real, adopted);
        found.addAll(contents.schemas());
        pending.addAll(contents.links());
      }
    }
    if (found.isEmpty()) {
      throw new SchemaException(
          parse(file).location(), "this WSDL has no xs:schema in its types, and imports none");
    }
    return List.copyOf(found);
  }

  private Contents contents(Path file, Path real, String adopted) throws IOException {
    Contents known = chameleons.getOrDefault(new Key(real, adopted), settled.get(real));
    if (known != null) {
      return known;
    }
    Node root = parse(file);
    spellings.putIfAbsent(real, file);
    absences.reserve(file);
    Contents contents =
        Wsdl.isRoot(root)
            ? unwrap(file, root)
            : new Contents(List.of(document(file, root, adopted)), List.of());
    if (root.is("schema") && root.attribute("targetNamespace").orElse("").isEmpty()) {
      chameleons.put(new Key(real, adopted), contents);
    } else {
      settled.put(real, contents);
    }
    return contents;
  }

  private Contents unwrap(Path file, Node root) {
    Document wsdl = new Document(Optional.of(file), "", root);
    List<Path> links = new ArrayList<>();
    for (Node link : Wsdl.links(root)) {
      links.add(
          locate(wsdl, link)
              .orElseThrow(() -> new SchemaException(List.of(explainAbsence(wsdl, link)))));
    }
    for (Node foreign : Wsdl.foreignTypes(root)) {
      warnings.accept(
          new Problem(foreign.location(), foreign.name() + " is not XML Schema, and is ignored"));
    }
    List<Document> schemas =
        Wsdl.schemas(root).stream().map(schema -> document(file, schema, "")).toList();
    embedded.addAll(schemas);
    return new Contents(schemas, links);
  }

  private static Document document(Path file, Node root, String adopted) {
    String stated = root.attribute("targetNamespace").orElse("");
    return new Document(Optional.of(file), stated.isEmpty() ? adopted : stated, root);
  }

  private Node parse(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException(file + ": is a directory");
    }
    Node root = parser.parse(file, sources.bytes(file));
    if (!root.is("schema") && !Wsdl.isRoot(root)) {
      throw new SchemaException(
          root.location(),
          "not a schema: the root must be {" + Name.XSD + "}schema, but is " + root.name());
    }
    return root;
  }

  Document builtIn(String namespace) throws IOException {
    return BuiltinDocuments.read(namespace, parser);
  }

  /** The existing file that an xs:include, xs:redefine or xs:import in a document leads to. */
  Optional<Path> locate(Document from, Node reference) {
    return target(from, reference)
        .flatMap(Uris::existing)
        .or(
            () ->
                reference.attribute("namespace").flatMap(catalogs::lookUp).flatMap(Uris::existing))
        .map(file -> Uris.spellLike(from.file().orElseThrow(), file));
  }

  private Optional<URI> target(Document from, Node reference) {
    URI base = from.file().orElseThrow().toUri();
    return reference
        .targetLocation()
        .flatMap(location -> catalogs.lookUp(location).or(() -> Uris.resolve(base, location)));
  }

  /** Whether a reference leads off this machine. */
  boolean isRemote(Document from, Node reference) {
    return target(from, reference).filter(uri -> Uris.file(uri).isEmpty()).isPresent();
  }

  /** Explains why {@link #locate} found nothing, and what to do about it. */
  Problem explainAbsence(Document from, Node reference) {
    String location = reference.targetLocation().orElseThrow();
    return new Problem(
        reference.location(),
        "cannot %s '%s': %s"
            .formatted(
                reference.name().getLocalPart(),
                location,
                absences.explain(from.file().orElseThrow(), location, target(from, reference))));
  }
}
