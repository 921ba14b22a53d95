package xscream.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * A directory that we share with the user. Each part that we put there, a parser or the runtime,
 * lists its files in {@code NAME.manifest}; no other file is ever replaced or removed.
 */
final class OutputDirectory {
  private static final String SUFFIX = ".manifest";
  private static final String HEADING = "# xscream-compile wrote these files, and may remove them.";

  private final Path directory;

  OutputDirectory(Path directory) {
    this.directory = directory;
  }

  /** Puts a self-contained parser in the place of all that we wrote here before. */
  void replaceAll(String name, SortedMap<String, String> files) throws IOException {
    replace(name + SUFFIX, files, manifest -> true);
  }

  /** Replaces the part of this name and keeps the others, so that parts can share a directory. */
  void replacePart(String name, SortedMap<String, String> files) throws IOException {
    replace(name + SUFFIX, files, (name + SUFFIX)::equals);
  }

  private void replace(String manifest, SortedMap<String, String> files, Predicate<String> obsolete)
      throws IOException {
    // The manifest goes first, so that even a killed run leaves no file of ours unlisted.
    var wanted = new LinkedHashMap<String, String>();
    wanted.put(manifest, HEADING + "\n" + String.join("\n", files.keySet()) + "\n");
    wanted.putAll(files);

    var ours = new HashSet<String>();
    var needed = new HashSet<>(wanted.keySet());
    for (var part : readManifests().entrySet()) {
      ours.addAll(part.getValue());
      if (!obsolete.test(part.getKey())) {
        needed.addAll(part.getValue());
      }
    }
    List<String> stale = ours.stream().filter(file -> !needed.contains(file)).sorted().toList();
    Transaction.apply(directory, stale, changes(wanted, ours));
  }

  /** Leaves out what is up to date, so that build tools see no change there. */
  private Map<String, byte[]> changes(Map<String, String> wanted, Set<String> ours)
      throws IOException {
    var changes = new LinkedHashMap<String, byte[]>();
    for (var entry : wanted.entrySet()) {
      Path file = directory.resolve(entry.getKey());
      byte[] bytes = entry.getValue().getBytes(UTF_8);
      if (holds(file, bytes)) {
        continue;
      }
      if (Files.exists(file, NOFOLLOW_LINKS) && !ours.contains(entry.getKey())) {
        throw new FileSystemException(
            file.toString(),
            null,
            "is in the way, and no manifest says that it was generated;"
                + " move it, or choose another directory or --name");
      }
      changes.put(entry.getKey(), bytes);
    }
    return changes;
  }

  static boolean holds(Path file, byte[] bytes) throws IOException {
    return Files.isRegularFile(file, NOFOLLOW_LINKS)
        && Files.size(file) == bytes.length
        && Arrays.equals(Files.readAllBytes(file), bytes);
  }

  /** Gives each manifest's files, itself included, as far as they are plain files right here. */
  private Map<String, Set<String>> readManifests() throws IOException {
    Set<String> present = plainFiles();
    var manifests = new TreeMap<String, Set<String>>();
    for (String name : present) {
      Path file = directory.resolve(name);
      if (name.endsWith(SUFFIX) && isManifest(file)) {
        var listed = new HashSet<>(Files.readAllLines(file, ISO_8859_1));
        listed.retainAll(present);
        listed.add(name);
        manifests.put(name, listed);
      }
    }
    return manifests;
  }

  private static boolean isManifest(Path file) throws IOException {
    try (InputStream input = Files.newInputStream(file)) {
      return Arrays.equals(input.readNBytes(HEADING.length()), HEADING.getBytes(UTF_8));
    }
  }

  private Set<String> plainFiles() throws IOException {
    if (!Files.exists(directory, NOFOLLOW_LINKS)) {
      return Set.of();
    }
    if (!Files.isDirectory(directory)) {
      throw new NotDirectoryException(directory.toString());
    }
    var names = new HashSet<String>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory)) {
      for (Path entry : entries) {
        if (Files.isRegularFile(entry, NOFOLLOW_LINKS)) {
          names.add(entry.getFileName().toString());
        }
      }
    }
    return names;
  }
}
