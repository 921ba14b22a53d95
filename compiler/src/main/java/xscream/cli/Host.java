package xscream.cli;

import java.io.PrintStream;
import java.util.Map;

/** What a command sees of its process: the standard streams and the environment variables. */
record Host(PrintStream out, PrintStream err, Map<String, String> environment) {
  /** Returns a variable's value, which is empty if it is not set. */
  String variable(String name) {
    return environment.getOrDefault(name, "").strip();
  }
}
