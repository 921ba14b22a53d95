package xscream.xsd;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.xml.XMLConstants;
import xscream.schema.Name;
import xscream.schema.SchemaException;
import xscream.schema.SchemaException.Problem;

/** Finds and parses single documents: each file once, however its path is spelled. */
final class DocumentFinder {
  private record Key(Path realPath, String namespace) {}

  private final DocumentParser parser;
  private final Catalogs catalogs;
  private final Map<Path, String> statedNamespaces = new HashMap<>();
  private final Map<Key, Document> documents = new HashMap<>();

  DocumentFinder(DocumentParser parser, Catalogs catalogs) {
    this.parser = parser;
    this.catalogs = catalogs;
  }

  /** Reads a file. If it states no target namespace, it takes on {@code adopted}. */
  Document read(Path file, String adopted) throws IOException {
    Path real = file.toAbsolutePath().normalize();
    if (Files.isRegularFile(file)) {
      real = file.toRealPath();
    }
    String stated = statedNamespaces.get(real);
    Document known =
        stated == null ? null : documents.get(new Key(real, stated.isEmpty() ? adopted : stated));
    if (known != null) {
      return known;
    }
    Node root = parseSchema(file);
    stated = root.attribute("targetNamespace").orElse("");
    Document document = new Document(Optional.of(file), stated.isEmpty() ? adopted : stated, root);
    statedNamespaces.put(real, stated);
    documents.put(new Key(real, document.namespace()), document);
    return document;
  }

  private Node parseSchema(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException(file + ": is a directory");
    }
    Node root = parser.parse(file.toString(), Files.readAllBytes(file));
    if (!root.is("schema")) {
      throw new SchemaException(
          root.location(),
          "not a schema: the root must be {" + Name.XSD + "}schema, but is " + root.name());
    }
    return root;
  }

  /** The attributes that XML itself defines. */
  Document xmlNamespace() throws IOException {
    try (InputStream in = DocumentFinder.class.getResourceAsStream("xml.xsd")) {
      Node root = parser.parse("xml.xsd", Objects.requireNonNull(in).readAllBytes());
      return new Document(Optional.empty(), XMLConstants.XML_NS_URI, root);
    }
  }

  /** The existing file that an xs:include, xs:redefine or xs:import in a document leads to. */
  Optional<Path> locate(Document from, Node reference) {
    Optional<Path> byLocation = target(from, reference).flatMap(DocumentFinder::existing);
    return byLocation
        .or(() -> byNamespace(reference))
        .map(file -> spellLike(from.file().orElseThrow(), file));
  }

  private Optional<Path> byNamespace(Node reference) {
    return reference
        .attribute("namespace")
        .flatMap(namespace -> catalogs.lookUp(namespace, reference.location()))
        .flatMap(DocumentFinder::existing);
  }

  private static Optional<Path> existing(URI uri) {
    return Uris.file(uri).filter(Files::isRegularFile);
  }

  private Optional<URI> target(Document from, Node reference) {
    URI base = from.file().orElseThrow().toUri();
    return reference
        .attribute("schemaLocation")
        .flatMap(
            location ->
                catalogs
                    .lookUp(location, reference.location())
                    .or(() -> Uris.resolve(base, location)));
  }

  /** Whether a reference leads off this machine. */
  boolean isRemote(Document from, Node reference) {
    return target(from, reference).filter(uri -> Uris.file(uri).isEmpty()).isPresent();
  }

  /** Explains why {@link #locate} found nothing, and what to do about it. */
  Problem explainAbsence(Document from, Node reference) {
    String location = reference.attribute("schemaLocation").orElseThrow();
    String start = "cannot " + reference.kind() + " '" + location + "': ";
    if (!isRemote(from, reference)) {
      Optional<Path> file = target(from, reference).flatMap(Uris::file);
      String name = file.map(f -> " " + spellLike(from.file().orElseThrow(), f)).orElse("");
      return new Problem(reference.location(), start + "there is no such file" + name);
    }
    String copy = location.substring(location.lastIndexOf('/') + 1);
    String entry =
        "<uri name=\"%s\" uri=\"%s\"/>".formatted(location, copy.isEmpty() ? "copy.xsd" : copy);
    return new Problem(
        reference.location(),
        start
            + "the network is never used. Save a copy, and pass --catalog a file with this entry:\n"
            + "  <catalog xmlns=\"urn:oasis:names:tc:entity:xmlns:xml:catalog\">\n    "
            + entry.replace("&", "&amp;")
            + "\n  </catalog>");
  }

  /** Keeps paths relative to the working directory if the user's were. */
  private static Path spellLike(Path model, Path file) {
    return model.isAbsolute() ? file : Path.of("").toAbsolutePath().relativize(file);
  }
}
