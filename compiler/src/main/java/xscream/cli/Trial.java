package xscream.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import xscream.Request;
import xscream.plan.Mode;

/** {@code --try}: generates, builds and runs a checker, and passes on its output and status. */
record Trial(Generator generator, Host host) {
  /** Below this size, optimizing takes the C compiler longer than it saves the parser. */
  private static final long WORTH_OPTIMIZING = 128L << 20;

  Status run(Request request, Path document) throws IOException, InterruptedException {
    boolean large = Files.isRegularFile(document) && Files.size(document) >= WORTH_OPTIMIZING;
    try (Scratch scratch = Scratch.temporary(host)) {
      var toolchain = new Toolchain(generator, host, large ? "-O1" : "-O0", scratch.path());
      return toolchain.build(request).show(printing(request.mode()), document, host);
    }
  }

  private static List<String> printing(Mode mode) {
    return switch (mode) {
      case OBJECTS -> List.of("--json");
      case SAX -> List.of("--events");
      case NOAPI -> List.of();
    };
  }
}
