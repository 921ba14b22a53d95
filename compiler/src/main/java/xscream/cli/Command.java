package xscream.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import xscream.ImageOutput;
import xscream.Output;
import xscream.Request;
import xscream.image.Image;
import xscream.schema.UsageException;

/** Does what an argument list asks. Every failure becomes a message and a status. */
final class Command {
  private final Generator generator;
  private final Host host;

  Command(Generator generator, Host host) {
    this.generator = generator;
    this.host = host;
  }

  Status run(List<String> arguments) {
    return Failures.guard(host, () -> perform(Options.parse(arguments)));
  }

  private Status perform(Action action) throws IOException, InterruptedException {
    if (action instanceof Action.Batch batch) {
      runBatch(batch.file());
    } else if (action instanceof Action.Try trial) {
      return new Trial(generator, host).run(trial.request(), trial.document());
    } else if (action instanceof Action.Compare comparison) {
      return new Comparison(generator, host).run(comparison.requests(), comparison.document());
    } else if (action instanceof Action.Generate generation) {
      generate(generation);
    } else if (action instanceof Action.WriteImage image) {
      writeImage(image);
    } else if (action instanceof Action.WriteRuntime runtime) {
      new OutputDirectory(runtime.directory())
          .replacePart(Identifiers.RUNTIME, generator.runtime().files());
    } else if (action instanceof Action.Print print) {
      host.out().print(print.text());
    }
    return Status.DONE;
  }

  private void generate(Action.Generate action) throws IOException {
    Request request = action.request();
    Output output = generator.parser().compile(request, new Diagnostics(host)::warning);
    var directory = new OutputDirectory(action.directory());
    if (request.runtime()) {
      directory.replaceAll(request.name(), output.files());
    } else {
      directory.replacePart(request.name(), output.files());
    }
    action.buildFiles().write(action.directory().resolve(request.name() + ".h"), output.inputs());
  }

  private void writeImage(Action.WriteImage action) throws IOException {
    Path file = imagePlace(action.file());
    ImageOutput output =
        generator.image().compile(action.request(), new Diagnostics(host)::warning);
    byte[] bytes = output.bytes().array();
    if (!OutputDirectory.holds(file, bytes)) {
      Transaction.apply(
          Objects.requireNonNull(file.getParent()),
          List.of(),
          Map.of(String.valueOf(file.getFileName()), bytes));
    }
    action.buildFiles().write(action.file(), output.inputs());
  }

  /** Only an image is replaced, so that a slip on the command line cannot cost a schema. */
  private static Path imagePlace(Path file) throws IOException {
    if (!Files.exists(file)) {
      return file.toAbsolutePath();
    }
    if (Files.isRegularFile(file)) {
      try (InputStream input = Files.newInputStream(file)) {
        if (Image.mayBeOne(input)) {
          return file.toRealPath();
        }
      }
    }
    throw new FileSystemException(
        file.toString(), null, "is in the way, and is no image; move it, or name another file");
  }

  /** Answers each line before reading the next, so that a driver can feed a pipe. */
  private void runBatch(Path file) throws IOException {
    // Standard output holds nothing but statuses.
    var aside =
        new Command(
            generator, new Host(host.err(), host.err(), host.environment(), host.terminal()));
    InputStream input =
        file.equals(Options.STANDARD_INPUT) ? System.in : Files.newInputStream(file);
    try (var lines = new BufferedReader(new InputStreamReader(input, UTF_8))) {
      int number = 0;
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        number++;
        if (!line.isBlank()) {
          host.out().println(number + "\t" + aside.runBatchLine(line).code());
          host.out().flush();
        }
      }
    }
  }

  private Status runBatchLine(String line) {
    return Failures.guard(
        host,
        () -> {
          Action action = Options.parse(List.of(line.split("\t")));
          if (action instanceof Action.Batch) {
            throw new UsageException("a batch file cannot hold --batch");
          }
          return perform(action);
        });
  }
}
