package xscream.xsd;

import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** URI references as people write them: with spaces, any letters, and backslashes. */
final class Uris {
  private static final Pattern NEEDS_ESCAPE =
      Pattern.compile("[^A-Za-z0-9%/:?#@!$&'()*+,;=._~-]+|%(?!\\p{XDigit}{2})");
  private static final HexFormat ESCAPES = HexFormat.of().withPrefix("%").withUpperCase();

  private Uris() {}

  static String escape(String reference) {
    return NEEDS_ESCAPE
        .matcher(reference.replace('\\', '/'))
        .replaceAll(run -> ESCAPES.formatHex(run.group().getBytes(StandardCharsets.UTF_8)));
  }

  static Optional<URI> parse(String reference) {
    try {
      return Optional.of(new URI(escape(reference)));
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }

  static Optional<URI> resolve(URI base, String reference) {
    if (reference.startsWith("?")) {
      // Java drops the last part of the path here. A saved file has its own query in its name.
      return parse(base.toString().replaceFirst("(%3F|\\?)[^/]*$", "") + reference);
    }
    return reference.isEmpty() ? Optional.of(base) : parse(reference).map(base::resolve);
  }

  /** The file that a URI names, if it is on this machine. A query is part of its name. */
  static Optional<Path> file(URI uri) {
    String query = uri.getRawQuery();
    // This is how wget names the file, where no name can hold a slash.
    return file(uri, query == null ? "" : "%3F" + query.replace("?", "%3F").replace("/", "%252F"))
        .or(() -> file(uri, ""));
  }

  private static Optional<Path> file(URI uri, String ending) {
    boolean here = uri.getAuthority() == null || uri.getAuthority().equalsIgnoreCase("localhost");
    if (!"file".equalsIgnoreCase(uri.getScheme()) || !here || uri.isOpaque()) {
      return Optional.empty();
    }
    try {
      // With three slashes the JDK takes the escapes as the bytes of the name, in any locale.
      return Optional.of(Path.of(URI.create("file://" + uri.getRawPath() + ending)));
    } catch (IllegalArgumentException noFileName) {
      return Optional.empty();
    }
  }

  /** The file that a URI names if it exists, or else the one that it names without its query. */
  static Optional<Path> existing(URI uri) {
    return file(uri)
        .filter(Files::isRegularFile)
        .or(() -> file(uri, "").filter(Files::isRegularFile));
  }

  /** Keeps paths relative to the working directory if the user's were. */
  static Path spellLike(Path model, Path file) {
    Path here = Path.of("").toAbsolutePath();
    return model.isAbsolute() || !Objects.equals(here.getRoot(), file.getRoot())
        ? file
        : here.relativize(file);
  }
}
