package xscream.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import xscream.Request;
import xscream.schema.SchemaException.Problem;

/** Builds checkers with the user's C compiler, on all cores, compiling the runtime only once. */
final class Toolchain {
  private final Generator generator;
  private final List<String> compiler;
  private final String optimization;
  private final Path workspace;
  private final Map<String, Path> runtimeObjects = new HashMap<>();
  private final Diagnostics diagnostics;
  private final Set<Problem> warnings = new HashSet<>();

  Toolchain(Generator generator, Host host, String optimization, Path workspace) {
    String chosen = host.variable("CC");
    this.generator = generator;
    this.compiler = chosen.isEmpty() ? List.of("cc") : List.of(chosen.split("\\s+"));
    this.optimization = optimization;
    this.workspace = workspace;
    this.diagnostics = new Diagnostics(host);
  }

  /** Generates and builds the checker of a request. */
  Checker build(Request request) throws IOException, InterruptedException {
    Map<String, String> files = generator.parser().compile(request, this::warnOnce).files();
    Path directory = Files.createDirectory(workspace.resolve(Options.spelling(request.mode())));
    for (var file : files.entrySet()) {
      Files.writeString(directory.resolve(file.getKey()), file.getValue());
    }
    Path program = directory.resolve("check");
    var link = new ArrayList<>(compile(directory, files));
    link.addAll(List.of("-s", "-o", program.toString(), "-lm", "-pthread"));
    run(link);
    return new Checker(program);
  }

  /** A comparison reads the same schema once for each mode. */
  private void warnOnce(Problem warning) {
    if (warnings.add(warning)) {
      diagnostics.warning(warning);
    }
  }

  /** Returns the object files. */
  private List<String> compile(Path directory, Map<String, String> files)
      throws IOException, InterruptedException {
    Set<String> runtime = generator.runtime().files().keySet();
    var objects = new ArrayList<String>();
    var jobs = new ArrayList<Callable<String>>();
    for (String name : largestSourcesFirst(files)) {
      Path object = directory.resolve(name + ".o");
      Path earlier = runtime.contains(name) ? runtimeObjects.putIfAbsent(name, object) : null;
      objects.add((earlier == null ? object : earlier).toString());
      if (earlier == null) {
        String source = directory.resolve(name).toString();
        jobs.add(() -> run(List.of(optimization, "-pipe", "-c", source, "-o", object.toString())));
      }
    }
    runInParallel(jobs);
    return objects;
  }

  /** This order keeps every core busy until the end. */
  private static List<String> largestSourcesFirst(Map<String, String> files) {
    return files.entrySet().stream()
        .filter(file -> file.getKey().endsWith(".c"))
        .sorted(Comparator.comparingInt(file -> -file.getValue().length()))
        .map(Map.Entry::getKey)
        .toList();
  }

  private static void runInParallel(List<Callable<String>> jobs)
      throws IOException, InterruptedException {
    ExecutorService pool = Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    try {
      for (Future<String> job : pool.invokeAll(jobs)) {
        job.get();
      }
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
    } finally {
      pool.shutdownNow();
    }
  }

  /** Runs the C compiler, and returns what it printed. */
  private String run(List<String> arguments) throws IOException, InterruptedException {
    var command = new ArrayList<>(compiler);
    command.addAll(arguments);
    Process process = start(command);
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(
          ("the C compiler failed: " + String.join(" ", command) + "\n" + output).strip());
    }
    return output;
  }

  private static Process start(List<String> command) throws IOException {
    try {
      return new ProcessBuilder(command).redirectErrorStream(true).start();
    } catch (IOException e) {
      throw new IOException(
          "cannot run the C compiler '"
              + command.get(0)
              + "'; install one (Debian, Ubuntu: sudo apt-get install gcc libc6-dev),"
              + " or name yours in the variable CC",
          e);
    }
  }
}
