package xscream.emit;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The sources of the C runtime, which travel among the compiler's classes. */
final class RuntimeSources {
  private static final String FOLDER = "xscream/runtime-c/";

  private RuntimeSources() {}

  /** The text of each file, by a path such as src/xml/xs_tag.c. */
  static SortedMap<String, String> all() throws IOException {
    SortedMap<String, String> files = new TreeMap<>();
    for (String resource : resources()) {
      String path = resource.substring(FOLDER.length());
      files.put(path, text(path));
    }
    return files;
  }

  static String text(String path) throws IOException {
    try (InputStream in =
        RuntimeSources.class.getClassLoader().getResourceAsStream(FOLDER + path)) {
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
          RuntimeSources.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IOException("cannot find the C runtime", e);
    }
  }
}
