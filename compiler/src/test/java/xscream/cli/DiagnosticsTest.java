package xscream.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import xscream.schema.Location;
import xscream.schema.SchemaException.Problem;

class DiagnosticsTest {
  @TempDir Path folder;

  private Location place(String text, Charset charset, int line, int column) throws IOException {
    Path file = Files.writeString(folder.resolve("s.xsd"), text, charset);
    return new Location(file.toString(), line, column);
  }

  private Excerpt excerpt(String text, Charset charset, int line, int column) throws IOException {
    return Excerpt.at(place(text, charset, line, column)).orElseThrow();
  }

  private static String shown(Problem problem, Map<String, String> environment, boolean terminal) {
    var bytes = new ByteArrayOutputStream();
    var stream = new PrintStream(bytes, true, UTF_8);
    new Diagnostics(new Host(stream, stream, environment, terminal)).error(problem);
    return bytes.toString(UTF_8);
  }

  @Test
  void coloursOnlyWillingTerminals() throws IOException {
    var problem = new Problem(place("<a>\r\n  <b/>", UTF_8, 2, 3), "bad");
    String plain = problem + "\n    2 |   <b/>\n      |   ^\n";
    assertEquals(plain, shown(problem, Map.of(), false));
    assertEquals(plain, shown(problem, Map.of("NO_COLOR", "1"), true));
    String coloured = shown(problem, Map.of(), true);
    assertTrue(coloured.contains("\033[1;31merror:"));
    assertEquals(plain, coloured.replaceAll("\033\\[[0-9;]*m", ""));
  }

  @Test
  void caretCountsCells() throws IOException {
    assertEquals(new Excerpt(" é日本?<b/>", 7), excerpt("\té日本\033<b/>", UTF_8, 1, 6));
  }

  @Test
  void otherEncodingsAreDecoded() throws IOException {
    String text = "<?xml version='1.0' encoding='ISO-8859-1'?>\né<b/>";
    assertEquals(new Excerpt("é<b/>", 1), excerpt(text, ISO_8859_1, 2, 2));
    assertEquals(new Excerpt("é<b/>", 1), excerpt("é<b/>", UTF_16, 1, 2));
  }

  @Test
  void longLinesAreClipped() throws IOException {
    assertEquals(
        new Excerpt("..." + "a".repeat(60) + "b".repeat(60) + "...", 63),
        excerpt("a".repeat(999) + "b".repeat(999), UTF_8, 1, 1000));
  }

  @Test
  void placesOutsideTheFileShowNothing() throws IOException {
    assertEquals(Optional.empty(), Excerpt.at(place("<a/>", UTF_8, 2, 1)));
    assertEquals(Optional.empty(), Excerpt.at(place("<a/>", UTF_8, 1, 9)));
    assertEquals(Optional.empty(), Excerpt.at(Location.BUILT_IN));
  }
}
