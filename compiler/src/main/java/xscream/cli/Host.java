package xscream.cli;

import java.io.PrintStream;
import java.util.Map;

/**
 * What a command sees of its process: the standard streams and the environment variables.
 *
 * @param terminal whether {@code err} is the process's standard error, and that is a terminal
 */
record Host(PrintStream out, PrintStream err, Map<String, String> environment, boolean terminal) {
  /** Returns a variable's value, which is empty if it is not set. */
  String variable(String name) {
    return environment.getOrDefault(name, "").strip();
  }
}
