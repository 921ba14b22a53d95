package xscream.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import xscream.schema.UsageException;

/**
 * Which words can prefix a parser's files and symbols. Clashes are judged without regard to case,
 * because macros are upper case and some file systems fold it.
 */
final class Identifiers {
  /** The runtime's own name, which no parser can take. */
  static final String RUNTIME = "xscream";

  /** Leaves room for suffixes within the usual limit of 255 bytes on a file name. */
  private static final int MAX_LENGTH = 200;

  /** C reserves identifiers that start with an underscore. */
  private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z][A-Za-z0-9_]*");

  private static final Pattern OF_RUNTIME = Pattern.compile("(?i)xs|xs_.*|xscream.*");

  /** The headers of C, those of POSIX, and those that these or the runtime include in turn. */
  private static final Set<String> SYSTEM_HEADERS = readSystemHeaders();

  private Identifiers() {}

  /** The CMake package reads the same file, since it must know a parser's name in advance. */
  private static Set<String> readSystemHeaders() {
    try (InputStream in = Identifiers.class.getResourceAsStream("system-headers.txt")) {
      return Set.of(
          new String(Objects.requireNonNull(in).readAllBytes(), StandardCharsets.UTF_8)
              .split("\\s+"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Derives a usable name from a schema's file name. */
  static String nameFor(Path schema) {
    String name =
        Normalizer.normalize(String.valueOf(schema.getFileName()), Normalizer.Form.NFKD)
            .replaceFirst("(?<=.)\\.[^.]*$", "")
            .replaceAll("\\p{M}", "")
            .replaceAll("[^A-Za-z0-9]+", "_");
    name = name.substring(0, Math.min(name.length(), MAX_LENGTH)).replaceAll("^_|_$", "");
    if (name.isEmpty()) {
      return "schema";
    }
    if (!IDENTIFIER.matcher(name).matches() || OF_RUNTIME.matcher(name).matches()) {
      return "schema_" + name;
    }
    return isSystemHeader(name) ? name + "_xsd" : name;
  }

  static String checkedName(String name) {
    check("--name", name);
    if (isSystemHeader(name)) {
      throw new UsageException(
          "--name '%s' would hide the system header <%1$s.h>; try %1$s_xsd".formatted(name));
    }
    return name;
  }

  static String checkedPrefix(String prefix) {
    check("--prefix", prefix);
    return prefix;
  }

  private static void check(String option, String word) {
    String subject = option + " '" + word + "'";
    if (!IDENTIFIER.matcher(word).matches()) {
      throw new UsageException(
          subject + " must be an ASCII letter followed by letters, digits and underscores");
    }
    if (OF_RUNTIME.matcher(word).matches()) {
      throw new UsageException(subject + " is taken: xs, xs_* and xscream* belong to the runtime");
    }
    if (word.length() > MAX_LENGTH) {
      throw new UsageException(subject + " is longer than " + MAX_LENGTH + " characters");
    }
  }

  private static boolean isSystemHeader(String name) {
    String folded = name.toLowerCase(Locale.ROOT);
    return SYSTEM_HEADERS.contains(folded) || folded.endsWith("intrin");
  }
}
