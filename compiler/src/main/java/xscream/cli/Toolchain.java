package xscream.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
  private final RuntimeCache cache;
  private final Diagnostics diagnostics;
  private final Set<Problem> warnings = new HashSet<>();

  Toolchain(Generator generator, Host host, String optimization, Path workspace) {
    String chosen = host.variable("CC");
    this.generator = generator;
    this.compiler = chosen.isEmpty() ? List.of("cc") : List.of(chosen.split("\\s+"));
    this.optimization = optimization;
    this.workspace = workspace;
    this.cache = new RuntimeCache(host);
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
    String common = RuntimeCache.key(commonInputs(files));
    var objects = new ArrayList<String>();
    var jobs = new ArrayList<Callable<Path>>();
    for (String name : largestSourcesFirst(files)) {
      Path source = directory.resolve(name);
      if (isRuntime(name)) {
        String key = RuntimeCache.key(List.of(common, Objects.requireNonNull(files.get(name))));
        Path object = workspace.resolve(key + ".o");
        objects.add(object.toString());
        if (!Files.exists(object) && !cache.fetch(key, object)) {
          jobs.add(() -> compileAndKeep(source, object, key));
        }
      } else {
        Path object = directory.resolve(name + ".o");
        objects.add(object.toString());
        jobs.add(() -> compile(source, object));
      }
    }
    runInParallel(jobs);
    return objects;
  }

  private Path compile(Path source, Path object) throws IOException, InterruptedException {
    run(List.of(optimization, "-pipe", "-c", source.toString(), "-o", object.toString()));
    return object;
  }

  private Path compileAndKeep(Path source, Path object, String key)
      throws IOException, InterruptedException {
    cache.keep(key, compile(source, object));
    return object;
  }

  /** No parser's name may start like those of the runtime's files. */
  private static boolean isRuntime(String name) {
    return name.startsWith("xs_") || name.startsWith("xscream");
  }

  /** All that an object file of the runtime depends on, besides its own source. */
  private List<String> commonInputs(Map<String, String> files)
      throws IOException, InterruptedException {
    var inputs = new ArrayList<>(compiler);
    inputs.addAll(List.of(optimization, compilerVersion()));
    files.forEach(
        (name, text) -> {
          if (isRuntime(name) && name.endsWith(".h")) {
            inputs.add(text);
          }
        });
    return inputs;
  }

  /** gcc, clang and tcc name their release and their target. Another may only complain. */
  private String compilerVersion() throws IOException, InterruptedException {
    var command = new ArrayList<>(compiler);
    command.add("-v");
    Process process = start(command);
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return output + process.waitFor();
  }

  /** This order keeps every core busy until the end. */
  private static List<String> largestSourcesFirst(Map<String, String> files) {
    return files.entrySet().stream()
        .filter(file -> file.getKey().endsWith(".c"))
        .sorted(Comparator.comparingInt(file -> -file.getValue().length()))
        .map(Map.Entry::getKey)
        .toList();
  }

  private static void runInParallel(List<Callable<Path>> jobs)
      throws IOException, InterruptedException {
    ExecutorService pool = Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    try {
      for (Future<Path> job : pool.invokeAll(jobs)) {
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
