package xscream.xsd;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.IntStream;
import xscream.schema.Location;

/** Finds where a tag starts, given where it ends, which is all that SAX tells. */
final class TagFinder {
  private final String file;
  private final String text;
  private final int[] lineStarts;

  TagFinder(String file, byte[] bytes, String encoding) {
    this.file = file;
    String decoded = new String(bytes, charset(encoding));
    this.text =
        decoded
            .substring(decoded.startsWith("\uFEFF") ? 1 : 0)
            .replace("\r\n", "\n")
            .replace('\r', '\n');
    this.lineStarts = IntStream.iterate(0, start -> start >= 0, this::nextLineStart).toArray();
  }

  private int nextLineStart(int start) {
    int end = text.indexOf('\n', start);
    return end < 0 ? -1 : end + 1;
  }

  private static Charset charset(String encoding) {
    try {
      return Charset.forName(encoding);
    } catch (IllegalArgumentException unknownToJava) {
      return StandardCharsets.ISO_8859_1;
    }
  }

  /** The place of the "&lt;" of the tag that ends just before this line and UTF-16 column. */
  Location startOfTagBefore(int line, int column) {
    if (line < 1 || line > lineStarts.length) {
      return new Location(file, line, column);
    }
    // No attribute value holds a '<', and no tag is shorter than three characters.
    int start = Math.max(0, text.lastIndexOf('<', lineStarts[line - 1] + column - 3));
    int found = Arrays.binarySearch(lineStarts, start);
    int index = found >= 0 ? found : -found - 2;
    return new Location(file, index + 1, text.codePointCount(lineStarts[index], start) + 1);
  }
}
