package xscream.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import xscream.Compiler;
import xscream.emit.Emitter;

/** The entry point of {@code xscream-compile}. */
public final class Main {
  /** Schemas are walked recursively. Only the part of a stack that is used costs memory. */
  private static final long STACK_BYTES = 512L << 20;

  /** The launcher sets this property, because Java cannot tell where standard error leads. */
  private static final String TERMINAL = "xscream.terminal";

  private Main() {}

  /** Runs one command and exits with its status. */
  public static void main(String[] arguments) throws InterruptedException {
    var host =
        new Host(
            new PrintStream(System.out, true, UTF_8),
            new PrintStream(System.err, true, UTF_8),
            System.getenv(),
            Boolean.getBoolean(TERMINAL));
    var command =
        new Command(new Generator(Compiler::compile, Compiler::image, Compiler::runtime), host);
    var status = new AtomicInteger(Status.TROUBLE.code());
    Runnable task = () -> status.set(command.run(List.of(arguments)).code());
    var thread = new Thread(null, task, "xscream-compile", STACK_BYTES);
    thread.start();
    loadTemplatesAside();
    thread.join();
    System.exit(status.get());
  }

  /** A second core can do this while the first reads the options and the schema. */
  private static void loadTemplatesAside() {
    var thread = new Thread(Emitter::loadTemplates, "templates");
    thread.setDaemon(true);
    thread.start();
  }
}
