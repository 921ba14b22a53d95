package xscream.cli;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputDirectoryTest {
  private static final FileTime LONG_AGO = FileTime.fromMillis(1_000_000);

  @TempDir Path folder;
  private Path directory;

  @BeforeEach
  void generateOnce() throws IOException {
    directory = folder.resolve("new/out");
    generate("a", Map.of("a.c", "1", "a.h", "1", "xs_run.c", "1"));
  }

  private void generate(String name, Map<String, String> files) throws IOException {
    new OutputDirectory(directory).replaceAll(name, new TreeMap<>(files));
  }

  private Map<String, String> contents() throws IOException {
    var contents = new TreeMap<String, String>();
    try (Stream<Path> files = Files.list(directory)) {
      for (Path file : files.toList()) {
        contents.put(
            file.getFileName().toString(), Files.isDirectory(file) ? "/" : Files.readString(file));
      }
    }
    return contents;
  }

  @Test
  void removesOnlyItsOwnStaleFiles() throws IOException {
    Files.writeString(directory.resolve("a_mine.c"), "mine");
    Files.writeString(directory.resolve("app.manifest"), "a_mine.c");
    generate("b", Map.of("b.c", "2", "xs_run.c", "2"));
    assertEquals(
        Set.of("a_mine.c", "app.manifest", "b.c", "b.manifest", "xs_run.c"), contents().keySet());
    assertEquals("2", contents().get("xs_run.c"));
  }

  @Test
  void keepsTimestampsOfUnchangedFiles() throws IOException {
    Files.setLastModifiedTime(directory.resolve("a.h"), LONG_AGO);
    generate("a", Map.of("a.c", "2", "a.h", "1"));
    assertEquals(LONG_AGO, Files.getLastModifiedTime(directory.resolve("a.h")));
    assertEquals("2", contents().get("a.c"));
  }

  @Test
  void keepsWhatAnotherPartStillLists() throws IOException {
    var output = new OutputDirectory(directory);
    output.replacePart("b", new TreeMap<>(Map.of("xs_run.c", "1")));
    output.replacePart("a", new TreeMap<>(Map.of("a.c", "1")));
    assertEquals(Set.of("a.c", "a.manifest", "b.manifest", "xs_run.c"), contents().keySet());
  }

  @Test
  void refusesToOverwriteForeignFile() throws IOException {
    Files.writeString(directory.resolve("z.h"), "mine");
    Map<String, String> before = contents();
    var failure =
        assertThrows(IOException.class, () -> generate("z", Map.of("z.c", "2", "z.h", "2")));
    assertTrue(failure.toString().contains("z.h: is in the way"));
    assertEquals(before, contents());
  }

  @Test
  void neverReachesOutsideTheDirectory() throws IOException {
    Path outside = Files.writeString(folder.resolve("new/outside.c"), "mine");
    Files.writeString(directory.resolve("a.manifest"), "../outside.c\n" + outside, APPEND);
    Files.delete(directory.resolve("a.h"));
    Files.createSymbolicLink(directory.resolve("a.h"), outside);
    assertThrows(IOException.class, () -> generate("a", Map.of("a.h", "2")));
    generate("a", Map.of("a.c", "2"));
    assertEquals("mine", Files.readString(outside));
  }

  @Test
  void undoesEverythingWhenTheLastStepFails() throws IOException {
    Files.createDirectories(directory.resolve("blocked/inner"));
    Map<String, String> before = contents();
    var writes = new LinkedHashMap<String, byte[]>();
    List.of("a.c", "added.c", "blocked").forEach(name -> writes.put(name, new byte[] {'2'}));
    assertThrows(IOException.class, () -> Transaction.apply(directory, List.of("a.h"), writes));
    assertEquals(before, contents());
  }

  @Test
  void removesTheDirectoriesThatFailedRunMade() {
    directory = folder.resolve("other/out");
    assertThrows(IOException.class, () -> generate("a", Map.of("a".repeat(5000), "1")));
    assertTrue(Files.notExists(folder.resolve("other")));
  }
}
