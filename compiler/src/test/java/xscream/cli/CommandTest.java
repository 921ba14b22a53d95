package xscream.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import xscream.Request;
import xscream.binding.Spelling;
import xscream.plan.Mode;
import xscream.schema.Location;
import xscream.schema.SchemaException;
import xscream.schema.XsdVersion;

class CommandTest {
  private final List<Request> requests = new ArrayList<>();
  @TempDir Path folder;
  private Path schema;
  private Path output;

  @BeforeEach
  void makeSchema() throws IOException {
    schema = Files.createFile(folder.resolve("camt.053.xsd"));
    output = folder.resolve("out");
  }

  private SortedMap<String, String> generate(Request request) {
    requests.add(request);
    return switch (request.name()) {
      case "bad" -> throw new SchemaException(new Location("a.xsd", 3, 7), "no such type");
      case "deep" -> throw new StackOverflowError();
      case "huge" -> throw new OutOfMemoryError();
      case "bug" -> throw new IllegalStateException("oops");
      case "lost" -> throw new UncheckedIOException(new NoSuchFileException("b.xsd"));
      default -> new TreeMap<>(Map.of(request.name() + ".h", "text"));
    };
  }

  /** Runs a command line in which IN stands for a file that exists, and OUT for a directory. */
  private Run run(String line) {
    Map<String, Object> places = Map.of("IN", schema, "OUT", output);
    Object[] words = Stream.of(line.split(" ")).map(w -> places.getOrDefault(w, w)).toArray();
    return Run.of(this::generate, Map.of(), words);
  }

  @Test
  void generatesQuietlyWithDefaults() throws IOException {
    assertEquals(new Run(Status.DONE, "", ""), run("IN -o OUT"));
    List<Path> none = List.of();
    var expected =
        new Request(
            List.of(schema),
            none,
            Optional.empty(),
            Mode.OBJECTS,
            "camt_053",
            Map.of(),
            List.of(),
            none,
            Optional.empty(),
            Spelling.ASCII,
            true,
            OptionalInt.empty(),
            false,
            false,
            false,
            true);
    assertEquals(List.of(expected), requests);
    assertEquals("text", Files.readString(output.resolve("camt_053.h")));
  }

  @Test
  void passesOnEveryOption() {
    run(
        "IN --mode=sax --main --name p --prefix urn:a?v=1=a --prefix =b --root {urn:a}x --root y"
            + " --catalog IN --profile IN --no-direct --parallel --cpp --xsd 1.1"
            + " --direct-files 2 --names IN --unicode-names --no-runtime -o OUT IN");
    List<Path> one = List.of(schema);
    var expected =
        new Request(
            List.of(schema, schema),
            one,
            Optional.of(XsdVersion.V1_1),
            Mode.SAX,
            "p",
            Map.of("urn:a?v=1", "a", "", "b"),
            List.of("{urn:a}x", "y"),
            one,
            Optional.of(schema),
            Spelling.UNICODE,
            false,
            OptionalInt.of(2),
            true,
            true,
            true,
            false);
    assertEquals(List.of(expected), requests);
  }

  @Test
  void partsShareOneDirectory() {
    run("IN --no-runtime -o OUT");
    run("--any --no-runtime -o OUT");
    run("--runtime -o OUT");
    for (String file : List.of("camt_053.h", "any.h", "xs_run.c")) {
      assertTrue(Files.exists(output.resolve(file)), file);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -o OUT                              | name a schema
          IN                                  | say what to do
          IN --any -o OUT                     | --any takes no schema
          --any --root a -o OUT               | --any cannot be combined with --root
          IN -o OUT --mode dom                | dom is not objects, sax or noapi
          IN -o OUT --no-direkt               | did you mean --no-direct
          IN -o OUT --try IN                  | --try cannot be combined with -o
          IN --compare IN --mode sax          | --compare cannot be combined with --mode
          IN --try missing.xml                | missing.xml: no such file
          . -o OUT                            | .: is a directory
          IN -o IN                            | not a directory
          --runtime                           | --runtime needs -o DIR
          --runtime --main -o OUT             | --runtime cannot be combined with --main
          --batch IN IN                       | --batch takes no schema
          IN -o OUT --name ../a               | must be an ASCII letter
          IN -o OUT --name XS_a               | belong to the runtime
          IN -o OUT --name time               | would hide the system header <time.h>
          IN -o OUT --prefix a                | takes NAMESPACE=PREFIX
          IN -o OUT --prefix a=1              | must be an ASCII letter
          IN -o OUT --prefix a=b --prefix a=c | two prefixes
          IN -o OUT --name deep               | nests too deeply
          IN -o OUT --name huge               | out of memory
          IN -o OUT --name bug                | a bug in the compiler
          IN -o OUT --name lost               | b.xsd: no such file
          """)
  void explainsTrouble(String line, String message) {
    Run run = run(line);
    assertEquals(Status.TROUBLE, run.status());
    assertEquals("", run.out());
    assertTrue(run.err().startsWith("xscream-compile: error: "), run.err());
    assertTrue(run.err().contains(message), run.err());
    assertFalse(run.err().contains("\tat "), run.err());
    assertFalse(Files.exists(output));
  }

  @Test
  void reportsBadSchema() {
    assertEquals(
        new Run(Status.INVALID, "", "a.xsd:3:7: error: no such type\n"),
        run("IN -o OUT --name bad"));
    assertFalse(Files.exists(output));
  }

  @Test
  void printsHelpAndVersion() {
    assertTrue(run("--help").out().contains("--prefix NAMESPACE=PREFIX"));
    assertTrue(run("--version").out().startsWith("xscream-compile "));
  }

  @Test
  void batchAnswersEveryLineWhateverFails() throws IOException {
    Path batch = folder.resolve("batch");
    String start = schema + "\t-o\t" + folder.resolve("with space");
    String nested = "--batch\t" + batch;
    Files.write(
        batch,
        List.of(start + "\t--name\tbad", start + "\t--name\tdeep", "", "--help", nested, start));
    Run run = Run.of(this::generate, Map.of(), "--batch", batch);
    assertEquals(Status.DONE, run.status());
    assertEquals("1\t1\n2\t2\n4\t0\n5\t2\n6\t0\n", run.out());
    assertTrue(Files.exists(folder.resolve("with space/camt_053.h")));
  }

  @ParameterizedTest
  @CsvSource({
    "dir/camt.053.001.02.xsd, camt_053_001_02",
    "UBL-Invoice-2.1.schema, UBL_Invoice_2_1",
    "orders, orders",
    "_a - b_.xsd, a_b",
    "3d.xsd, schema_3d",
    "xs.xsd, schema_xs",
    "XS-engine.xsd, schema_XS_engine",
    "xscream2.xsd, schema_xscream2",
    "String.xsd, String_xsd",
    "features.xsd, features_xsd",
    "--.xsd, schema"
  })
  void derivesUsableName(String file, String name) {
    assertEquals(name, Identifiers.nameFor(Path.of(file)));
    assertEquals(name, Identifiers.checkedName(name));
  }
}
