package xscream.xsd;

import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Explains why a location leads to no file, and what to do about it. */
final class Absences {
  /** The file name that has been proposed for the copy of each URL. */
  private final Map<String, String> copies = new HashMap<>();

  private final Set<String> taken = new HashSet<>();

  /** Keeps a file's name from being proposed for a copy. */
  void reserve(Path file) {
    taken.add(String.valueOf(file.getFileName()));
  }

  /** The target is where the location leads from the file, by the catalogs or by itself. */
  String explain(Path from, String location, Optional<URI> target) {
    if (target.isEmpty()) {
      return "it is no URI";
    }
    Optional<Path> file = Uris.file(target.get());
    if (file.isPresent()) {
      return "there is no such file "
          + Uris.spellLike(from, file.get())
          + inOtherCase(file.get())
              .map(twin -> "; " + Uris.spellLike(from, twin) + " differs only in case")
              .orElse("");
    }
    if (!Uris.resolve(from.toUri(), location).equals(target)) {
      return "a catalog maps it to '" + target.get() + "', which is not a local file";
    }
    String name = location.replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;");
    return """
        the network is never used. Save a copy, and pass --catalog a file with this entry:
          <catalog xmlns="%s">
            <uri name="%s" uri="%s"/>
          </catalog>"""
        .formatted(CatalogFile.NAMESPACE, name, copies.computeIfAbsent(location, this::newCopy));
  }

  /** A name that needs no escaping in a URI or a shell, and that no other URL has been given. */
  private String newCopy(String location) {
    String last = location.replaceAll("/+$", "").replaceFirst("^[^?]*[/\\\\:]", "");
    String name = last.replaceAll("[^A-Za-z0-9._-]+", "_");
    String wanted = name.matches(".+\\.[A-Za-z]+") ? name : name + ".xsd";
    String free = wanted;
    for (int number = 2; !taken.add(free); number++) {
      free = number + "_" + wanted;
    }
    return free;
  }

  /** The file that a system which ignores case would open. */
  private static Optional<Path> inOtherCase(Path file) {
    Path parent = file.getParent();
    if (parent == null) {
      return Optional.empty();
    }
    String name = String.valueOf(file.getFileName());
    return (Files.isDirectory(parent) ? Optional.of(parent) : inOtherCase(parent))
        .stream()
            .flatMap(
                folder ->
                    Stream.of(Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0])))
            .filter(neighbour -> neighbour.getName().equalsIgnoreCase(name))
            .map(File::toPath)
            .filter(twin -> !twin.equals(file))
            .sorted()
            .findFirst();
  }
}
