package xscream.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;
import xscream.schema.SchemaException;
import xscream.schema.UsageException;

/** Turns whatever a task throws into a message for the user and a status. */
final class Failures {
  /** Work that may fail. */
  interface Task {
    Status run() throws IOException, InterruptedException;
  }

  private Failures() {}

  static Status guard(Host host, Task task) {
    try {
      return task.run();
    } catch (SchemaException e) {
      e.problems().forEach(new Diagnostics(host)::error);
      return Status.INVALID;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return report(host, "interrupted", e);
    } catch (IOException | RuntimeException | Error e) {
      return report(host, describe(e), e);
    }
  }

  private static Status report(Host host, String message, Throwable failure) {
    new Diagnostics(host).error(message);
    if (!host.variable("XSCREAM_DEBUG").isEmpty()) {
      failure.printStackTrace(host.err());
    }
    return Status.TROUBLE;
  }

  private static String describe(Throwable failure) {
    if (failure instanceof UncheckedIOException && failure.getCause() != null) {
      return describe(failure.getCause());
    }
    if (failure instanceof FileSystemException e && e.getReason() == null) {
      return e.getFile() + ": " + reason(e);
    }
    if (failure instanceof IOException || failure instanceof UsageException) {
      return Objects.requireNonNullElse(failure.getMessage(), "input or output failed");
    }
    if (failure instanceof OutOfMemoryError) {
      return "out of memory; allow more with XSCREAM_JAVA_OPTIONS=-Xmx8g, or prune with --root";
    }
    if (failure instanceof StackOverflowError) {
      return "the schema nests too deeply to compile";
    }
    return "a bug in the compiler; XSCREAM_DEBUG=1 shows where: " + failure;
  }

  /** These exceptions name only the file, and leave the reason to their class. */
  private static String reason(FileSystemException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or directory";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (failure instanceof NotDirectoryException) {
      return "not a directory";
    }
    return failure instanceof FileAlreadyExistsException ? "already exists" : "cannot be used";
  }
}
