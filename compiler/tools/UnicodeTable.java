import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Prints the table of categories and blocks that patterns use, from a copy of the Unicode Character
 * Database. In the directory {@code compiler}:
 *
 * <pre>java tools/UnicodeTable.java UCD_DIR > src/main/resources/xscream/regex/unicode.txt</pre>
 */
final class UnicodeTable {
  private static final String HEADER =
      """
      # General categories and blocks: a name, then its ranges of code points.
      # Made by tools/UnicodeTable.java from the Unicode Character Database %s.
      # The data is copyright Unicode, Inc., under the terms at https://www.unicode.org/license.txt
      """;

  private UnicodeTable() {}

  public static void main(String[] arguments) throws IOException {
    Path database = Path.of(arguments[0]);
    List<String> blocks = Files.readAllLines(database.resolve("Blocks.txt"));
    System.out.printf(HEADER, blocks.get(0).replaceAll("# Blocks-|\\.txt", ""));
    print("", Files.readAllLines(database.resolve("extracted/DerivedGeneralCategory.txt")));
    print("Is", blocks);
  }

  /** Gathers lines such as {@code 0041..005A ; Lu # comment} by their name. */
  private static void print(String prefix, List<String> lines) {
    Map<String, String> ranges = new LinkedHashMap<>();
    for (String line : lines) {
      String[] fields = line.replaceAll("#.*| ", "").split(";");
      if (fields.length == 2) {
        ranges.merge(fields[1], fields[0].replace("..", "-"), (a, b) -> a + " " + b);
      }
    }
    ranges.forEach((name, list) -> System.out.print(prefix + name + " " + list + "\n"));
  }
}
