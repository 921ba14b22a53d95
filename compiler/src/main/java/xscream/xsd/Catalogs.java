package xscream.xsd;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.xmlresolver.CatalogManager;
import org.xmlresolver.ResolverConfiguration;
import org.xmlresolver.ResolverFeature;
import org.xmlresolver.XMLResolverConfiguration;
import org.xmlresolver.catalog.entry.EntryCatalog;
import xscream.schema.SchemaException.Problem;

/**
 * OASIS catalogs, which map URLs to local files. We read the files and xmlresolver searches their
 * entries, so it opens nothing.
 */
final class Catalogs {
  static final Catalogs NONE = new Catalogs(List.of(), Map.of(), List.of());

  private final List<URI> given;
  private final Map<URI, EntryCatalog> entries;
  private final List<Path> reached;

  private Catalogs(List<URI> given, Map<URI, EntryCatalog> entries, List<Path> reached) {
    this.given = given;
    this.entries = entries;
    this.reached = reached;
  }

  /** Reads the catalogs, and those to which they lead. None may lead to one on the network. */
  static Catalogs read(List<Path> files, Consumer<Problem> warnings) throws IOException {
    if (files.isEmpty()) {
      return NONE;
    }
    Map<URI, EntryCatalog> entries = new HashMap<>();
    List<Path> reached = new ArrayList<>();
    Deque<Path> pending = new ArrayDeque<>(files);
    while (!pending.isEmpty()) {
      Path file = pending.remove();
      if (!entries.containsKey(CatalogFile.identity(file))) {
        var catalog = new CatalogFile(file, Search.CONFIGURATION, warnings);
        entries.put(CatalogFile.identity(file), catalog.entries());
        reached.addAll(catalog.files());
        catalog.links().stream().filter(Files::exists).forEach(pending::add);
      }
    }
    return new Catalogs(files.stream().map(CatalogFile::identity).toList(), entries, reached);
  }

  /** Every file that has been read. */
  List<Path> reached() {
    return List.copyOf(reached);
  }

  /** What the first catalog with a system or uri entry for this name maps it to. */
  Optional<URI> lookUp(String name) {
    if (given.isEmpty() || name.isEmpty()) {
      return Optional.empty();
    }
    String escaped = Uris.escape(name);
    return search(manager -> manager.lookupSystem(escaped))
        .or(() -> search(manager -> manager.lookupURI(escaped)));
  }

  /** The same for a DTD or an entity, which may also be known by a public identifier. */
  Optional<URI> lookUp(String systemId, @Nullable String publicId) {
    if (given.isEmpty() || publicId == null) {
      return lookUp(systemId);
    }
    return lookUp(systemId)
        .or(() -> search(manager -> manager.lookupPublic(Uris.escape(systemId), publicId)));
  }

  private Optional<URI> search(Function<CatalogManager, @Nullable URI> query) {
    return Optional.ofNullable(query.apply(new Search(given, entries)));
  }

  /** One search. It sees each catalog once, so it ends even where catalogs lead to each other. */
  private static final class Search extends CatalogManager {
    static final ResolverConfiguration CONFIGURATION = configuration();

    private final List<URI> given;
    private final Map<URI, EntryCatalog> entries;
    private final Set<URI> seen = new HashSet<>();

    Search(List<URI> given, Map<URI, EntryCatalog> entries) {
      super(CONFIGURATION);
      this.given = given;
      this.entries = entries;
    }

    private static ResolverConfiguration configuration() {
      var configuration = new XMLResolverConfiguration(List.of(), List.of());
      configuration.setFeature(ResolverFeature.MERGE_HTTPS, false);
      configuration.setFeature(ResolverFeature.URI_FOR_SYSTEM, true);
      return configuration;
    }

    @Override
    public List<URI> catalogs() {
      return given;
    }

    @Override
    public EntryCatalog loadCatalog(URI catalog) {
      var empty = new EntryCatalog(CONFIGURATION, catalog, null, false);
      return seen.add(catalog) ? entries.getOrDefault(catalog, empty) : empty;
    }
  }
}
