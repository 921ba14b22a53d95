package xscream.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;

/** A temporary directory that is removed on closing, and also when the user interrupts the JVM. */
final class Scratch implements AutoCloseable {
  private static final String PREFIX = ".xscream-";

  private final Path path;
  private final Thread onExit;

  private Scratch(Path path) {
    this.path = path;
    this.onExit = new Thread(this::removeWhenIdle);
    Runtime.getRuntime().addShutdownHook(onExit);
  }

  static Scratch inside(Path parent) throws IOException {
    // The parent is the user's own, so the name need not be secret: SecureRandom is slow to start.
    long number = ThreadLocalRandom.current().nextLong();
    return new Scratch(Files.createDirectory(parent.resolve(PREFIX + Long.toHexString(number))));
  }

  /** Makes one where the user keeps temporary files. */
  static Scratch temporary(Host host) throws IOException {
    String chosen = host.variable("TMPDIR");
    Path parent = Path.of(chosen.isEmpty() ? System.getProperty("java.io.tmpdir") : chosen);
    return new Scratch(Files.createTempDirectory(parent.toAbsolutePath(), PREFIX));
  }

  Path path() {
    return path;
  }

  /** Work in the directory. */
  interface Work {
    void run() throws IOException;
  }

  /** Does work that a signal must not cut short: the JVM exits only after it. */
  synchronized void withoutInterruption(Work work) throws IOException {
    work.run();
  }

  private synchronized void removeWhenIdle() {
    remove(path.toFile());
  }

  @Override
  public void close() {
    remove(path.toFile());
    try {
      Runtime.getRuntime().removeShutdownHook(onExit);
    } catch (IllegalStateException expected) {
      // The JVM is exiting, and the hook finds nothing left to do.
    }
  }

  /** Litter is no reason to fail a command that has done its work, so failures are ignored. */
  private static void remove(File file) {
    File[] children = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
    if (children != null) {
      for (File child : children) {
        remove(child);
      }
    }
    file.delete();
  }
}
