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

  /** Runs for the user to watch. The checker gets the terminal, if any, to colour its errors. */
  Status show(List<String> options, Path document, Host host)
      throws IOException, InterruptedException {
    Outcome outcome = run(options, document, host.out(), host.terminal());
    host.err().print(outcome.messages());
    return outcome.status();
  }

  Outcome run(List<String> options, Path document, PrintStream out)
      throws IOException, InterruptedException {
    return run(options, document, out, /* sharesErrors= */ false);
  }

  private Outcome run(List<String> options, Path document, PrintStream out, boolean sharesErrors)
      throws IOException, InterruptedException {
    var command = new ArrayList<>(List.of(program.toString()));
    command.addAll(options);
    command.add(operand(document));
    Path log = program.resolveSibling("messages.txt");
    Process process =
        new ProcessBuilder(command)
            .redirectInput(Redirect.INHERIT)
            .redirectError(sharesErrors ? Redirect.INHERIT : Redirect.to(log.toFile()))
            .start();
    process.getInputStream().transferTo(out);
    out.flush();
    int code = process.waitFor();
    String messages = sharesErrors ? "" : new String(Files.readAllBytes(log), UTF_8);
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
