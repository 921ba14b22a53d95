package xscream.xsd;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import org.xmlresolver.ResolverConfiguration;
import org.xmlresolver.catalog.entry.EntryCatalog;
import org.xmlresolver.utils.PublicId;
import xscream.schema.SchemaException;
import xscream.schema.SchemaException.Problem;
import xscream.schema.XsdVersion;

/** The entries of one catalog, with their names escaped and their targets made absolute. */
final class CatalogFile {
  static final String NAMESPACE = "urn:oasis:names:tc:entity:xmlns:xml:catalog";

  private static final QName ROOT = new QName(NAMESPACE, "catalog");
  private static final QName XML_BASE = new QName(XMLConstants.XML_NS_URI, "base");

  private final Consumer<Problem> warnings;
  private final EntryCatalog entries;
  private final List<Path> files = new ArrayList<>();
  private final List<Path> links = new ArrayList<>();

  CatalogFile(Path file, ResolverConfiguration configuration, Consumer<Problem> warnings)
      throws IOException {
    this.warnings = warnings;
    this.entries = new EntryCatalog(configuration, file.toUri(), null, true);
    var parser = new DocumentParser(Catalogs.NONE, XsdVersion.V1_0, warnings);
    try {
      Node root = parser.parse(file, Files.readAllBytes(file));
      if (!root.name().equals(ROOT)) {
        throw new IOException(file + ": not a catalog: its root must be " + ROOT);
      }
      add(root, file.toUri(), true);
    } catch (SchemaException e) {
      throw new IOException(e.getMessage(), e);
    }
    files.add(file);
    files.addAll(parser.entityFiles());
  }

  /** The name by which entries refer to a catalog. */
  static URI identity(Path file) {
    return file.toAbsolutePath().normalize().toUri();
  }

  EntryCatalog entries() {
    return entries;
  }

  /** The catalog's own file, and those of its DTD. */
  List<Path> files() {
    return files;
  }

  /** The catalogs to which it leads. */
  List<Path> links() {
    return links;
  }

  private void add(Node node, URI outerBase, boolean outerPrefersPublic) throws IOException {
    if (!node.name().getNamespaceURI().equals(NAMESPACE)) {
      return;
    }
    String rebased = node.attributes().get(XML_BASE);
    URI base = rebased == null ? outerBase : resolve(node, outerBase, rebased);
    boolean prefersPublic =
        node.attribute("prefer").map("public"::equals).orElse(outerPrefersPublic);
    if (List.of("catalog", "group").contains(node.name().getLocalPart())) {
      for (Node child : node.children()) {
        add(child, base, prefersPublic);
      }
    } else {
      addEntry(node, base, prefersPublic);
    }
  }

  private void addEntry(Node node, URI base, boolean prefersPublic) throws IOException {
    String kind = node.name().getLocalPart();
    switch (kind) {
      case "uri" ->
          entries.addUri(base, null, name(node, "name"), target(node, base, "uri"), null, null);
      case "system" ->
          entries.addSystem(base, null, name(node, "systemId"), target(node, base, "uri"));
      case "public" ->
          entries.addPublic(
              base, null, publicId(node, "publicId"), target(node, base, "uri"), prefersPublic);
      case "uriSuffix" ->
          entries.addUriSuffix(base, null, name(node, kind), target(node, base, "uri"));
      case "systemSuffix" ->
          entries.addSystemSuffix(
              base, null, name(node, "systemIdSuffix"), target(node, base, "uri"));
      case "rewriteURI" ->
          entries.addRewriteUri(
              base, null, name(node, "uriStartString"), target(node, base, "rewritePrefix"));
      case "rewriteSystem" ->
          entries.addRewriteSystem(
              base, null, name(node, "systemIdStartString"), target(node, base, "rewritePrefix"));
      case "delegateURI" ->
          entries.addDelegateUri(base, null, name(node, "uriStartString"), link(node, base));
      case "delegateSystem" ->
          entries.addDelegateSystem(
              base, null, name(node, "systemIdStartString"), link(node, base));
      case "delegatePublic" ->
          entries.addDelegatePublic(
              base, null, publicId(node, "publicIdStartString"), link(node, base), prefersPublic);
      case "nextCatalog" -> entries.addNextCatalog(base, null, link(node, base));
      default ->
          warnings.accept(
              new Problem(
                  node.location(), "'" + kind + "' is no entry of a catalog, and is ignored"));
    }
  }

  private static String name(Node node, String attribute) throws IOException {
    return Uris.escape(required(node, attribute));
  }

  private static String publicId(Node node, String attribute) throws IOException {
    return PublicId.normalize(required(node, attribute));
  }

  private static String target(Node node, URI base, String attribute) throws IOException {
    return resolve(node, base, required(node, attribute)).toString();
  }

  private String link(Node node, URI base) throws IOException {
    String reference = required(node, "catalog");
    Path file =
        Uris.file(resolve(node, base, reference)).orElseThrow(() -> notLocal(node, reference));
    if (!Files.exists(file)) {
      warnings.accept(new Problem(node.location(), "there is no catalog '" + reference + "'"));
    }
    links.add(file);
    return identity(file).toString();
  }

  private static String required(Node node, String attribute) throws IOException {
    return node.attribute(attribute)
        .orElseThrow(
            () ->
                new IOException(
                    node.location() + ": this entry lacks the attribute '" + attribute + "'"));
  }

  private static URI resolve(Node node, URI base, String reference) throws IOException {
    return Uris.resolve(base, reference).orElseThrow(() -> notLocal(node, reference));
  }

  private static IOException notLocal(Node node, String reference) {
    return new IOException(node.location() + ": '" + reference + "' is not a local file");
  }
}
