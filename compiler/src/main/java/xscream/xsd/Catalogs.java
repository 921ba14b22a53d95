package xscream.xsd;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.xml.XMLConstants;
import javax.xml.catalog.CatalogException;
import javax.xml.catalog.CatalogFeatures;
import javax.xml.catalog.CatalogManager;
import javax.xml.namespace.QName;
import xscream.schema.Location;
import xscream.schema.SchemaException;

/** OASIS catalogs, which map URLs to local files. */
final class Catalogs {
  private static final QName ROOT =
      new QName("urn:oasis:names:tc:entity:xmlns:xml:catalog", "catalog");
  private static final QName XML_BASE = new QName(XMLConstants.XML_NS_URI, "base");

  private final List<Path> files;
  private final List<Path> reached = new ArrayList<>();

  /** Checks that the catalogs can be read, and that none leads to a catalog on the network. */
  Catalogs(List<Path> files, DocumentParser parser) throws IOException {
    this.files = files;
    Set<Path> seen = new HashSet<>();
    List<Path> pending = new ArrayList<>(files);
    while (!pending.isEmpty()) {
      Path file = pending.remove(0);
      if (seen.add(file.toRealPath())) {
        reached.add(file);
        collectLinks(parse(file, parser), file.toUri(), pending);
      }
    }
  }

  /** The catalogs, and those to which they lead. */
  List<Path> reached() {
    return List.copyOf(reached);
  }

  private static Node parse(Path file, DocumentParser parser) throws IOException {
    try {
      Node root = parser.parse(file.toString(), Files.readAllBytes(file));
      if (!root.name().equals(ROOT)) {
        throw new IOException(file + ": not a catalog: its root must be " + ROOT);
      }
      return root;
    } catch (SchemaException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /** The JDK would fetch whatever nextCatalog and the delegate entries point to. */
  private static void collectLinks(Node node, URI outerBase, List<Path> links) throws IOException {
    String rebased = node.attributes().get(XML_BASE);
    URI base = rebased == null ? outerBase : resolve(node, outerBase, rebased);
    Optional<String> link = node.attribute("catalog");
    if (link.isPresent()) {
      Path linked =
          Uris.file(resolve(node, base, link.get())).orElseThrow(() -> notLocal(node, link.get()));
      if (Files.exists(linked)) {
        links.add(linked);
      }
    }
    for (Node child : node.children()) {
      collectLinks(child, base, links);
    }
  }

  private static URI resolve(Node node, URI base, String reference) throws IOException {
    return Uris.resolve(base, reference).orElseThrow(() -> notLocal(node, reference));
  }

  private static IOException notLocal(Node node, String reference) {
    return new IOException(node.location() + ": '" + reference + "' is not a local file");
  }

  /** What the first catalog with a system or uri entry for this name maps it to. */
  Optional<URI> lookUp(String name, Location wantedAt) {
    if (files.isEmpty() || name.isEmpty()) {
      return Optional.empty();
    }
    CatalogFeatures features =
        CatalogFeatures.builder().with(CatalogFeatures.Feature.RESOLVE, "continue").build();
    try {
      // A resolver that has searched a chained catalog once will not search it again.
      return files.stream()
          .map(file -> CatalogManager.catalogResolver(features, file.toUri()))
          .flatMap(resolver -> Optional.ofNullable(resolver.resolveEntity(null, name)).stream())
          .findFirst()
          .flatMap(source -> Uris.parse(source.getSystemId()));
    } catch (CatalogException | IllegalArgumentException | NullPointerException e) {
      // The last is how the JDK reports an entry that lacks an attribute.
      throw new SchemaException(wantedAt, "a catalog is faulty: " + e.getMessage());
    }
  }
}
