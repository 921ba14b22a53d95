package xscream.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A checker program that has been built. */
record Checker(Path program) {
  /** How a run ended, and what it printed on standard error. */
  record Outcome(Status status, String messages) {}

  Outcome run(List<String> options, Path document, PrintStream out)
      throws IOException, InterruptedException {
    var command = new ArrayList<>(List.of(program.toString()));
    command.addAll(options);
    command.add(operand(document));
    Path log = program.resolveSibling("messages.txt");
    Process process =
        new ProcessBuilder(command)
            .redirectInput(Redirect.INHERIT)
            .redirectError(log.toFile())
            .start();
    process.getInputStream().transferTo(out);
    out.flush();
    int code = process.waitFor();
    String messages = new String(Files.readAllBytes(log), UTF_8);
    if (out.checkError()) {
      throw new IOException("cannot write to standard output");
    }
    for (Status status : Status.values()) {
      if (status.code() == code) {
        return new Outcome(status, messages);
      }
    }
    throw new IOException(("the checker died with status " + code + "\n" + messages).strip());
  }

  /** Spells a file so that it cannot be taken for an option. */
  private static String operand(Path document) {
    String name = document.toString();
    return name.startsWith("-") && !document.equals(Options.STANDARD_INPUT) ? "./" + name : name;
  }
}
