package xscream.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DSYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/**
 * Keeps object files of the runtime between runs, in the user's cache. It only saves time, so no
 * failure in it fails a command. A file appears whole or not at all, and a run links its own copy,
 * so runs need no lock.
 */
final class RuntimeCache {
  private static final Duration KEPT_UNUSED = Duration.ofDays(30);

  private final Optional<Path> folder;

  RuntimeCache(Host host) {
    Path shared = Path.of(host.variable("XDG_CACHE_HOME"));
    Path parent = shared.isAbsolute() ? shared : Path.of(host.variable("HOME"), ".cache");
    this.folder = Optional.of(parent.resolve("xscream/objects")).filter(Path::isAbsolute);
  }

  /** Names the object file that depends on these texts. */
  static String key(List<String> texts) {
    MessageDigest digest = sha256();
    texts.forEach(text -> digest.update((text + '\0').getBytes(UTF_8)));
    return HexFormat.of().formatHex(digest.digest());
  }

  /** Copies a kept file to this place, and says whether there was one. */
  boolean fetch(String key, Path object) {
    if (folder.isEmpty()) {
      return false;
    }
    try {
      Path kept = folder.get().resolve(key + ".o");
      Files.copy(kept, object);
      kept.toFile().setLastModified(System.currentTimeMillis());
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  void keep(String key, Path object) {
    if (folder.isEmpty()) {
      return;
    }
    try (Scratch scratch = Scratch.inside(Files.createDirectories(folder.get()))) {
      Path draft = scratch.path().resolve("draft");
      // Forced to the disk first, so that a crash cannot leave an empty file under the key.
      Files.write(draft, Files.readAllBytes(object), CREATE_NEW, WRITE, DSYNC);
      Files.move(draft, folder.get().resolve(key + ".o"), StandardCopyOption.ATOMIC_MOVE);
      removeUnused(folder.get());
    } catch (IOException expected) {
      // The home is read-only or full, and the next run builds the file again.
    }
  }

  private static void removeUnused(Path folder) {
    long oldest = Instant.now().minus(KEPT_UNUSED).toEpochMilli();
    File[] unused = folder.toFile().listFiles(file -> file.lastModified() < oldest);
    for (File file : unused == null ? new File[0] : unused) {
      file.delete();
    }
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
  }
}
