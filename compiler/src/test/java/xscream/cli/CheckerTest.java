package xscream.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --try} and {@code --compare}, with small C programs in the place of checkers. */
class CheckerTest {
  private static final String PROGRAM =
      """
      #include <stdio.h>
      #include <stdlib.h>
      extern int xs_run;
      int main(int argc, char **argv) { %s; return xs_run; }
      """;

  @TempDir Path temporary;
  @TempDir Path home;
  private Path document;
  private String runtime = "int xs_run;";

  @BeforeEach
  void makeDocument(@TempDir Path folder) throws IOException {
    document = Files.createFile(folder.resolve("a.xml"));
  }

  private Run run(String compiler, String body, String option) {
    var files = new TreeMap<>(Map.of("any.c", PROGRAM.formatted(body), "xs_run.c", runtime));
    Map<String, String> environment =
        Map.of("CC", compiler, "TMPDIR", temporary.toString(), "HOME", home.toString());
    Run run = Run.of(request -> files, environment, "--any", option, document);
    assertArrayEquals(new String[0], temporary.toFile().list(), "files left behind");
    return run;
  }

  private static void assertTrouble(String message, Run run) {
    assertEquals(Status.TROUBLE, run.status());
    assertTrue(run.err().contains(message), run.err());
  }

  @Test
  void tryPassesOnOutputAndStatus() {
    assertEquals(
        new Run(Status.INVALID, "--json\n", document.toString()),
        run("cc -DCODE=1", "puts(argv[1]); fputs(argv[2], stderr); exit(CODE)", "--try"));
  }

  @Test
  void tryExplainsWhatWentWrong() {
    assertTrouble("cannot run the C compiler 'no-such-cc'", run("no-such-cc", "", "--try"));
    assertTrouble("the C compiler failed", run("", "not C", "--try"));
    assertTrouble("the checker died with status 77", run("", "exit(77)", "--try"));
  }

  /** The runtime's one value comes from a file that the cache does not know of. */
  private Status tryWithHiddenStatus(String compiler, int status) throws IOException {
    Files.writeString(home.resolve("status.h"), "int xs_run = " + status + ";");
    return run(compiler + " -I" + home, "", "--try").status();
  }

  @Test
  void tryBuildsTheRuntimeAgainOnlyForOtherTextOrFlags() throws IOException {
    runtime = "#include <status.h>\n";
    assertEquals(Status.DONE, tryWithHiddenStatus("cc", 0));
    assertEquals(Status.DONE, tryWithHiddenStatus("cc", 1));
    assertEquals(Status.INVALID, tryWithHiddenStatus("cc -g", 1));
    runtime += "\n";
    assertEquals(Status.INVALID, tryWithHiddenStatus("cc", 1));
  }

  @Test
  void tryWorksWhereNoCacheCanBeWritten() throws IOException {
    Files.createFile(home.resolve(".cache"));
    assertEquals(new Run(Status.DONE, "", ""), run("", "", "--try"));
  }

  @Test
  void compareTabulatesEachMode() {
    String body =
        "fputs(\"throughput: 1234.5 MB/s\\nmemory: 2500000 bytes\\ndirect: 99.7%\\n\", stderr)";
    String row = " +1234.5 MB/s +2.5 MB +[0-9.]+ kB +99.7%\n";
    String table = run("", body, "--compare").out();
    assertTrue(table.matches("mode .*\nnoapi" + row + "sax" + row + "objects" + row), table);
  }

  @Test
  void compareStopsAtInvalidDocument() {
    assertEquals(
        new Run(Status.INVALID, "", "bad"),
        run("", "fputs(\"bad\", stderr); exit(1)", "--compare"));
  }
}
