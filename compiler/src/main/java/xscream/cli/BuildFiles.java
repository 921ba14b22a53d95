package xscream.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The files that tell a build tool when to run the compiler again.
 *
 * @param depfile takes a rule in the syntax of Make, which Ninja, Meson and CMake read too
 * @param stamp is written on every run, unlike the generated files, which keep their timestamps if
 *     they are unchanged. Make needs it to see that a run has taken place.
 */
record BuildFiles(Optional<Path> depfile, Optional<Path> stamp) {
  /** The rule's target is the stamp, or else the header. */
  void write(Path header, List<Path> inputs) throws IOException {
    if (depfile.isPresent()) {
      save(depfile.get(), rule(stamp.orElse(header), inputs));
    }
    if (stamp.isPresent()) {
      save(stamp.get(), "xscream-compile last ran when this file was written.\n");
    }
  }

  /** Each input gets an empty rule of its own, so that Make goes on when one is deleted. */
  private static String rule(Path target, List<Path> inputs) {
    var rule = new StringBuilder(escape(target)).append(':');
    inputs.forEach(input -> rule.append(" \\\n  ").append(escape(input)));
    rule.append('\n');
    inputs.forEach(input -> rule.append(escape(input)).append(":\n"));
    return rule.toString();
  }

  private static String escape(Path file) {
    return file.toString()
        .replace(File.separatorChar, '/')
        .replace("$", "$$")
        .replace("#", "\\#")
        .replace(" ", "\\ ");
  }

  private static void save(Path file, String text) throws IOException {
    Path parent = file.getParent();
    if (parent != null && !Files.isDirectory(parent)) {
      Files.createDirectories(parent);
    }
    Files.writeString(file, text);
  }
}
