package xscream.cli;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/**
 * Changes the files of one directory, all or none. Everything is written aside first and then
 * renamed into place, so no reader ever sees half a file.
 */
final class Transaction {
  /** Takes one step back. */
  private interface Undo {
    void run() throws IOException;
  }

  private Transaction() {}

  /**
   * Removes files and then writes files, each in the order given. Makes the directory if needed.
   */
  static void apply(Path directory, List<String> removals, Map<String, byte[]> writes)
      throws IOException {
    if (removals.isEmpty() && writes.isEmpty()) {
      return;
    }
    var undo = new ArrayDeque<Undo>();
    try {
      create(directory, undo);
      try (Scratch scratch = Scratch.inside(directory)) {
        scratch.withoutInterruption(() -> swap(directory, scratch.path(), removals, writes));
      }
    } catch (IOException e) {
      throw rollBack(undo, e);
    }
  }

  private static void create(Path directory, Deque<Undo> undo) throws IOException {
    Path parent = directory.getParent();
    if (parent != null && !Files.exists(parent)) {
      create(parent, undo);
    }
    if (!Files.isDirectory(directory)) {
      Files.createDirectories(directory); // This one tolerates a rival that makes it too.
      undo.push(() -> Files.delete(directory));
    }
  }

  private static void swap(
      Path directory, Path scratch, List<String> removals, Map<String, byte[]> writes)
      throws IOException {
    Path fresh = Files.createDirectory(scratch.resolve("new"));
    Path saved = Files.createDirectory(scratch.resolve("old"));
    for (var write : writes.entrySet()) {
      try {
        Files.write(fresh.resolve(write.getKey()), write.getValue());
      } catch (FileSystemException e) {
        throw e;
      } catch (IOException e) { // Such as a full disk, which comes without a file's name.
        throw new IOException(directory.resolve(write.getKey()) + ": " + e.getMessage(), e);
      }
    }
    var undo = new ArrayDeque<Undo>();
    try {
      for (String name : removals) {
        Files.move(directory.resolve(name), saved.resolve(name), ATOMIC_MOVE);
        undo.push(() -> Files.move(saved.resolve(name), directory.resolve(name), ATOMIC_MOVE));
      }
      for (String name : writes.keySet()) {
        undo.push(install(fresh.resolve(name), directory.resolve(name), saved.resolve(name)));
      }
    } catch (IOException e) {
      throw rollBack(undo, e);
    }
  }

  private static Undo install(Path fresh, Path target, Path backup) throws IOException {
    if (!Files.exists(target, NOFOLLOW_LINKS)) {
      Files.move(fresh, target, ATOMIC_MOVE);
      return () -> Files.delete(target);
    }
    Files.copy(target, backup, COPY_ATTRIBUTES);
    Files.move(fresh, target, ATOMIC_MOVE);
    return () -> Files.move(backup, target, ATOMIC_MOVE);
  }

  private static IOException rollBack(Deque<Undo> undo, IOException cause) {
    for (Undo step : undo) {
      try {
        step.run();
      } catch (IOException e) {
        cause.addSuppressed(e);
      }
    }
    return cause;
  }
}
