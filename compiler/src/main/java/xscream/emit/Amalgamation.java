package xscream.emit;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Joins files of C into one, in which each private header that they include stands once. */
final class Amalgamation {
  private static final Pattern INCLUDE = Pattern.compile("#include \"(xs_\\w+\\.h)\".*\\n");
  private static final String LICENSE = " SPDX-License-Identifier: MIT-0";

  /** It chooses what the system's headers declare, so it stands before all else. */
  private static final String PRELUDE = "xs_posix.h";

  private final Map<String, String> paths = new HashMap<>();
  private final Map<String, Part> parts = new HashMap<>();

  /** A file without its private includes, and the names of those. */
  private record Part(String text, List<String> includes) {}

  /** Takes the text of each file by its path. No two have the same name. */
  Amalgamation(Map<String, String> files) {
    files.forEach(
        (path, text) -> {
          if (paths.put(name(path), path) != null) {
            throw new IllegalStateException("the runtime has two files named " + name(path));
          }
          List<String> includes = new ArrayList<>();
          String rest =
              INCLUDE
                  .matcher(text)
                  .replaceAll(
                      include -> {
                        includes.add(include.group(1));
                        return "";
                      });
          parts.put(path, new Part(rest, includes));
        });
  }

  static String name(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  String path(String name) {
    return Objects.requireNonNull(paths.get(name), name);
  }

  /** The paths of all that these files include but the prelude, each after what it includes. */
  Set<String> headers(Collection<String> files) {
    Set<String> found = new LinkedHashSet<>();
    files.forEach(file -> addHeaders(file, found));
    found.remove(path(PRELUDE));
    return found;
  }

  /** One header with the text of these, which include no others. */
  String header(String name, String purpose, Set<String> members) {
    Set<String> ordered = new LinkedHashSet<>();
    for (String member : new TreeSet<>(members)) {
      addHeaders(member, ordered);
      ordered.add(member);
    }
    String guard = name.toUpperCase(Locale.ROOT).replace('.', '_');
    StringBuilder text = banner(purpose).append("#ifndef %s\n#define %1$s\n".formatted(guard));
    ordered.forEach(member -> append(text, member));
    return text.append("\n#endif\n").toString();
  }

  /** One file with the text of these, and of the headers that the shared one does not hold. */
  String source(String purpose, List<String> members, String sharedHeader, Set<String> shared) {
    StringBuilder text = banner(purpose);
    if (members.stream().anyMatch(member -> part(member).includes().contains(PRELUDE))) {
      append(text, path(PRELUDE));
    }
    text.append("\n#include \"").append(sharedHeader).append("\"\n");
    headers(members).stream()
        .filter(header -> !shared.contains(header))
        .forEach(header -> append(text, header));
    // What windows.h defines must not reach the files that do not expect it.
    members.stream()
        .sorted(Comparator.comparing(member -> part(member).text().contains("<windows.h>")))
        .forEach(member -> append(text, member));
    return text.toString();
  }

  private Part part(String path) {
    return Objects.requireNonNull(parts.get(path));
  }

  private void addHeaders(String file, Set<String> found) {
    for (String name : part(file).includes()) {
      String header = path(name);
      if (!found.contains(header)) {
        addHeaders(header, found);
        found.add(header);
      }
    }
  }

  private static StringBuilder banner(String purpose) {
    return new StringBuilder("/* " + purpose + LICENSE + "\n")
        .append(
            "   xscream-compile joined this from the runtime's sources. Edits are lost when it runs again. */\n");
  }

  private void append(StringBuilder text, String path) {
    text.append("\n/* ======== ").append(path).append(" ======== */\n\n");
    text.append(part(path).text().replace(LICENSE, ""));
  }
}
