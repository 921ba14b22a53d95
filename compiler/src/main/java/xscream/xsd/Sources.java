package xscream.xsd;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The files of a schema. They may be parsed once for each version of XSD, but are read only once,
 * since one may be a pipe.
 */
final class Sources {
  private final List<Path> entries;
  private final Catalogs catalogs;
  private final Map<Path, byte[]> contents = new HashMap<>();

  Sources(List<Path> entries, Catalogs catalogs) {
    this.entries = entries;
    this.catalogs = catalogs;
  }

  List<Path> entries() {
    return entries;
  }

  Catalogs catalogs() {
    return catalogs;
  }

  byte[] bytes(Path file) throws IOException {
    byte[] bytes = contents.get(file);
    if (bytes == null) {
      bytes = Files.readAllBytes(file);
      contents.put(file, bytes);
    }
    return bytes;
  }
}
