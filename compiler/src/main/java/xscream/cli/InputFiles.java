package xscream.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import xscream.schema.NearNames;

/** Checks the files that a command line names, before any work is done. */
final class InputFiles {
  private InputFiles() {}

  static Path readable(Path file) throws IOException {
    if (Files.notExists(file)) {
      throw new FileSystemException(
          file.toString(), null, "no such file or directory" + advice(file));
    }
    if (Files.isDirectory(file)) {
      throw new FileSystemException(file.toString(), null, "is a directory");
    }
    if (!Files.isReadable(file)) {
      throw new AccessDeniedException(file.toString());
    }
    return file;
  }

  private static String advice(Path missing) {
    if (missing.toString().matches("https?:.*")) {
      return "; the network is never used, so save a copy and name that";
    }
    File folder = missing.toAbsolutePath().toFile().getParentFile();
    String[] neighbours = Objects.requireNonNullElse(folder.list(), new String[0]);
    return NearNames.hint(String.valueOf(missing.getFileName()), List.of(neighbours));
  }
}
