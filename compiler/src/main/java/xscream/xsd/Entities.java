package xscream.xsd;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXParseException;
import org.xml.sax.ext.DefaultHandler2;
import xscream.schema.Location;
import xscream.schema.SchemaException;
import xscream.schema.SchemaException.Problem;

/**
 * Gives the parser of one document its DTD and its external entities, from local files only. What
 * cannot be read is an error where it would be part of the schema, and a warning elsewhere.
 */
final class Entities extends DefaultHandler2 {
  /** The standard DTDs of schemas and catalogs say nothing that their specifications do not. */
  private static final Pattern STANDARD_DTD = Pattern.compile("(.*/)?(XMLSchema|catalog)\\.dtd");

  /** SAX has no event for such an entity in an attribute, only this complaint of validation. */
  private static final Pattern UNDECLARED =
      Pattern.compile("The entity \"(.*)\" was referenced, but not declared\\.");

  private final Path document;
  private final Catalogs catalogs;
  private final TreeBuilder tree;
  private final boolean readsDtd;
  private final Map<String, Path> files = new LinkedHashMap<>();
  private final List<Problem> warnings = new ArrayList<>();
  private String unreadDtd = "";

  Entities(Path document, Catalogs catalogs, TreeBuilder tree, boolean readsDtd) {
    this.document = document;
    this.catalogs = catalogs;
    this.tree = tree;
    this.readsDtd = readsDtd;
  }

  static InputSource source(Path file, byte[] bytes) {
    var source = new InputSource(new ByteArrayInputStream(bytes));
    source.setSystemId(file.toUri().toString());
    return source;
  }

  List<Path> files() {
    return List.copyOf(files.values());
  }

  List<Problem> warnings() {
    return warnings.stream().distinct().toList();
  }

  Location placeOf(SAXParseException failure) {
    return place(failure.getSystemId(), failure.getLineNumber(), failure.getColumnNumber());
  }

  private Location place(@Nullable String systemId, int line, int column) {
    return new Location(fileOf(systemId).toString(), Math.max(1, line), Math.max(1, column));
  }

  private Path fileOf(@Nullable String systemId) {
    return files.getOrDefault(String.valueOf(systemId), document);
  }

  @Override
  public InputSource resolveEntity(
      @Nullable String name, @Nullable String publicId, @Nullable String base, String systemId)
      throws IOException {
    Locator locator = tree.locator();
    Location here =
        place(locator.getSystemId(), locator.getLineNumber(), locator.getColumnNumber());
    if (tree.inDtd() && (!readsDtd || STANDARD_DTD.matcher(systemId).matches())) {
      return nothing();
    }
    if (tree.inProse()) {
      // Prose reaches the generated header, where it could publish any file of this machine.
      warnings.add(new Problem(here, "the file '" + systemId + "' is left out of this annotation"));
      return nothing();
    }
    Optional<URI> target =
        catalogs.lookUp(systemId, publicId).or(() -> Uris.resolve(fileOf(base).toUri(), systemId));
    Optional<Path> file =
        target.flatMap(Uris::existing).map(found -> Uris.spellLike(document, found));
    if (file.isPresent()) {
      files.put(file.get().toUri().toString(), file.get());
      return source(file.get(), Files.readAllBytes(file.get()));
    }
    String why = new Absences().explain(document, systemId, target);
    if (!tree.inDtd()) {
      throw new SchemaException(here, "cannot read the entity '" + systemId + "': " + why);
    }
    unreadDtd = systemId;
    warnings.add(new Problem(here, "cannot read the DTD '" + systemId + "': " + why));
    return nothing();
  }

  private static InputSource nothing() {
    return new InputSource(new ByteArrayInputStream(new byte[0]));
  }

  @Override
  public void error(SAXParseException failure) {
    Matcher undeclared = UNDECLARED.matcher(String.valueOf(failure.getMessage()));
    if (!undeclared.matches()) {
      return; // A schema need not be valid against its DTD.
    }
    String message =
        "the entity '"
            + undeclared.group(1)
            + "' is not declared"
            + (unreadDtd.isEmpty() ? "" : ", unless in '" + unreadDtd + "', which was not read");
    if (tree.inProse() || tree.inDtd()) {
      warnings.add(new Problem(placeOf(failure), message));
    } else {
      throw new SchemaException(placeOf(failure), message);
    }
  }
}
