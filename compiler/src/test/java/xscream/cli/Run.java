package xscream.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import xscream.Compiler;
import xscream.Output;
import xscream.Request;

/** One finished command: its status and what it printed. */
record Run(Status status, String out, String err) {
  /** Stands in for the compiler. */
  interface Parser {
    SortedMap<String, String> files(Request request) throws IOException;
  }

  static Run of(Parser parser, Map<String, String> environment, Object... words) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    var host =
        new Host(
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8),
            environment,
            false);
    var generator =
        new Generator(
            (request, warnings) -> new Output(parser.files(request), request.schemas()),
            Compiler::image,
            () -> new TreeMap<>(Map.of("xs_run.c", "int xs_run;\n")));
    Status status =
        new Command(generator, host).run(Stream.of(words).map(Object::toString).toList());
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }
}
