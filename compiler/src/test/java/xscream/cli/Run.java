package xscream.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One finished command: its status and what it printed. */
record Run(Status status, String out, String err) {
  static Run of(Generator.ParserFiles parser, Map<String, String> environment, Object... words) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    var host =
        new Host(new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8), environment);
    var generator = new Generator(parser, () -> new TreeMap<>(Map.of("xs_run.c", "int xs_run;\n")));
    Status status =
        new Command(generator, host).run(Stream.of(words).map(Object::toString).toList());
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }
}
