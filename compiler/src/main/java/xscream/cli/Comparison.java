package xscream.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import xscream.Request;

/** {@code --compare}: builds a checker for each mode, and prints how each does on a document. */
record Comparison(Generator generator, Host host) {
  /** Enough parsing for a steady figure. */
  private static final long BYTES_TO_TIME = 512L << 20;

  private static final long MIN_REPEATS = 2;
  private static final long MAX_REPEATS = 200_000;
  private static final String ROW = "%-8s %14s %12s %12s %12s\n";

  Status run(List<Request> requests, Path document) throws IOException, InterruptedException {
    long repeats = Math.min(MIN_REPEATS + BYTES_TO_TIME / (Files.size(document) + 1), MAX_REPEATS);
    List<String> options = List.of("--stats", "--repeat", Long.toString(repeats));
    var table = new StringBuilder(ROW.formatted("mode", "speed", "memory", "code size", "direct"));
    try (Scratch scratch = Scratch.temporary(host)) {
      var toolchain = new Toolchain(generator, host, "-O2", scratch.path());
      for (Request request : requests) {
        Checker checker = toolchain.build(request);
        // One plain run first reports a bad document once, rather than once for each repeat.
        Status verdict = checker.show(List.of(), document, host);
        if (verdict != Status.DONE) {
          return verdict;
        }
        Checker.Outcome outcome = checker.run(options, document, host.out());
        if (outcome.status() != Status.DONE) {
          host.err().print(outcome.messages());
          return outcome.status();
        }
        table.append(row(request, outcome.messages(), Files.size(checker.program())));
      }
    }
    host.out().print(table);
    return Status.DONE;
  }

  private static String row(Request request, String statistics, long programSize)
      throws IOException {
    return ROW.formatted(
        Options.spelling(request.mode()),
        figure(statistics, "throughput") + " MB/s",
        size(Double.parseDouble(figure(statistics, "memory"))),
        size((double) programSize),
        figure(statistics, "direct") + "%");
  }

  private static String figure(String statistics, String label) throws IOException {
    Matcher line = Pattern.compile("(?m)^" + label + ": (\\d+(\\.\\d+)?)").matcher(statistics);
    if (!line.find()) {
      throw new IOException(("the checker reported no " + label + "\n" + statistics).strip());
    }
    return line.group(1);
  }

  private static String size(double bytes) {
    return bytes < 1e6
        ? String.format(Locale.ROOT, "%.1f kB", bytes / 1e3)
        : String.format(Locale.ROOT, "%.1f MB", bytes / 1e6);
  }
}
