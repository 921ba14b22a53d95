package xscream.emit;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The C runtime, which travels among the compiler's classes. */
public final class RuntimeFiles {
  private static final String FOLDER = "xscream/runtime-c";
  private static final String CHECKER = "checker";
  private static final String SPLIT = "parallel";

  private RuntimeFiles() {}

  /**
   * What every parser needs. Files go by their bare names, since the generated directory is flat.
   */
  public static SortedMap<String, String> library() throws IOException {
    return read(path -> !path.endsWith(CHECKER) && !path.endsWith(SPLIT));
  }

  /** What --parallel adds. */
  public static SortedMap<String, String> split() throws IOException {
    return read(path -> path.endsWith(SPLIT));
  }

  /** What the checker program needs besides. */
  public static SortedMap<String, String> checker() throws IOException {
    return read(path -> path.endsWith(CHECKER));
  }

  private static SortedMap<String, String> read(Predicate<Path> folders) throws IOException {
    Path classes = classes();
    if (Files.isDirectory(classes)) {
      return readAll(classes.resolve(FOLDER), folders);
    }
    try (FileSystem jar = FileSystems.newFileSystem(classes)) {
      return readAll(jar.getPath(FOLDER), folders);
    }
  }

  private static Path classes() throws IOException {
    try {
      return Path.of(
          RuntimeFiles.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IOException("cannot find the C runtime", e);
    }
  }

  private static SortedMap<String, String> readAll(Path folder, Predicate<Path> folders)
      throws IOException {
    SortedMap<String, String> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path :
          paths
              .filter(Files::isRegularFile)
              .filter(file -> folders.test(file.getParent()))
              .toList()) {
        files.put(path.getFileName().toString(), Files.readString(path));
      }
    }
    return files;
  }
}
