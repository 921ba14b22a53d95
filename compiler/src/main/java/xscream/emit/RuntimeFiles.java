package xscream.emit;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The C runtime, which travels among the compiler's classes. */
public final class RuntimeFiles {
  private static final String FOLDER = "xscream/runtime-c";
  private static final String CHECKER = FOLDER + "/src/checker/";
  private static final Pattern VERSION = Pattern.compile("#define XS_VERSION (\\d+)");
  private static final String SPLIT = FOLDER + "/src/parallel/";

  private RuntimeFiles() {}

  /**
   * What every parser needs. Files go by their bare names, since the generated directory is flat.
   */
  public static SortedMap<String, String> library() throws IOException {
    return read(path -> !path.startsWith(CHECKER) && !path.startsWith(SPLIT));
  }

  /** What --parallel adds. */
  public static SortedMap<String, String> split() throws IOException {
    return read(path -> path.startsWith(SPLIT));
  }

  /** What the checker program needs besides. */
  public static SortedMap<String, String> checker() throws IOException {
    return read(path -> path.startsWith(CHECKER));
  }

  /** The number that xscream.h defines as XS_VERSION. */
  static int version() {
    try {
      Matcher definition = VERSION.matcher(text(FOLDER + "/include/xscream.h"));
      return Integer.parseInt(definition.results().findFirst().orElseThrow().group(1));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static SortedMap<String, String> read(Predicate<String> wanted) throws IOException {
    SortedMap<String, String> files = new TreeMap<>();
    for (String resource : resources()) {
      if (wanted.test(resource)) {
        files.put(resource.substring(resource.lastIndexOf('/') + 1), text(resource));
      }
    }
    return files;
  }

  private static String text(String resource) throws IOException {
    try (InputStream in = RuntimeFiles.class.getClassLoader().getResourceAsStream(resource)) {
      return new String(Objects.requireNonNull(in).readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  /** ZipFile shares the index that the class loader has built, unlike a zip file system. */
  private static List<String> resources() throws IOException {
    Path classes = classes();
    if (Files.isDirectory(classes)) {
      try (Stream<Path> paths = Files.walk(classes.resolve(FOLDER))) {
        return paths
            .filter(Files::isRegularFile)
            .map(path -> classes.relativize(path).toString().replace(File.separatorChar, '/'))
            .toList();
      }
    }
    try (ZipFile jar = new ZipFile(classes.toFile())) {
      return jar.stream()
          .map(ZipEntry::getName)
          .filter(name -> name.startsWith(FOLDER) && !name.endsWith("/"))
          .toList();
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
}
