package xscream.xsd;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import xscream.schema.Location;
import xscream.schema.SchemaException;

/** Runs a task on a large stack. Xerces recurses once for each particle of a group. */
final class DeepStack {
  private static final long BYTES = 32L << 20;

  private DeepStack() {}

  /**
   * Returns what the task returns, and throws what it throws. An overflow is the schema's fault.
   */
  static <T> T call(Location schema, Supplier<T> task) {
    try {
      return CompletableFuture.supplyAsync(task, run -> new Thread(null, run, "xsd", BYTES).start())
          .join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof StackOverflowError) {
        throw new SchemaException(
            schema, "a group is too wide, or a chain of definitions too long, to follow");
      }
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    }
  }
}
