package xscream.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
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
  private String rule(Path target, List<Path> inputs) {
    var rule = new StringBuilder(asTarget(target)).append(':');
    inputs.forEach(input -> rule.append(" \\\n  ").append(asPrerequisite(input)));
    rule.append('\n');
    inputs.forEach(input -> rule.append(asTarget(input)).append(":\n"));
    return rule.toString();
  }

  /** Ninja would keep the backslash of this escape, and only Make needs a stamp. */
  private String asTarget(Path file) {
    return stamp.isPresent() ? escape(file).replace("%", "\\%") : escape(file);
  }

  private static String asPrerequisite(Path file) {
    return escape(file).replace("|", "\\|");
  }

  /** The colon of a drive needs no escape. */
  private static String escape(Path file) {
    String name = file.toString().replace(File.separatorChar, '/');
    int root = Objects.toString(file.getRoot(), "").length();
    return name.substring(0, root)
        + name.substring(root).replace("$", "$$").replaceAll("[# :]", "\\\\$0");
  }

  private static void save(Path file, String text) throws IOException {
    Path parent = file.getParent();
    if (parent != null && !Files.isDirectory(parent)) {
      Files.createDirectories(parent);
    }
    Files.writeString(file, text);
  }
}
