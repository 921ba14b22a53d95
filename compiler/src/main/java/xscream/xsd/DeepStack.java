package xscream.xsd;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Runs a task on a large stack. Xerces recurses once for each particle of a group. */
final class DeepStack {
  private static final long BYTES = 8L << 20;

  private DeepStack() {}

  /** Returns what the task returns, and throws what it throws. */
  static <T> T call(Supplier<T> task) {
    try {
      return CompletableFuture.supplyAsync(task, run -> new Thread(null, run, "xsd", BYTES).start())
          .join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    }
  }
}
