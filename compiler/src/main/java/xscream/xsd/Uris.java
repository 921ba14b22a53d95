package xscream.xsd;

import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;

/** URI references as people write them: with spaces, any letters, and backslashes. */
final class Uris {
  private static final Pattern NEEDS_ESCAPE =
      Pattern.compile("[^A-Za-z0-9%/:?#@!$&'()*+,;=._~-]+|%(?!\\p{XDigit}{2})");
  private static final HexFormat ESCAPES = HexFormat.of().withPrefix("%").withUpperCase();

  private Uris() {}

  static Optional<URI> parse(String reference) {
    String escaped =
        NEEDS_ESCAPE
            .matcher(reference.replace('\\', '/'))
            .replaceAll(run -> ESCAPES.formatHex(run.group().getBytes(StandardCharsets.UTF_8)));
    try {
      return Optional.of(new URI(escaped));
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }

  static Optional<URI> resolve(URI base, String reference) {
    return reference.isEmpty() ? Optional.of(base) : parse(reference).map(base::resolve);
  }

  /** The file that a URI names, if it is on this machine. */
  static Optional<Path> file(URI uri) {
    if (!"file".equalsIgnoreCase(uri.getScheme()) || uri.getAuthority() != null || uri.isOpaque()) {
      return Optional.empty();
    }
    try {
      // With three slashes the JDK takes the escapes as the bytes of the name, in any locale.
      return Optional.of(Path.of(URI.create("file://" + uri.getRawPath())));
    } catch (IllegalArgumentException noFileName) {
      return Optional.empty();
    }
  }
}
