package xscream.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import xscream.schema.Location;

/**
 * The line of a file around a place, safe to print.
 *
 * @param indent how many cells of a terminal come before the place
 */
record Excerpt(String text, int indent) {
  /** The characters shown on each side of the place. */
  private static final int REACH = 60;

  private static final int DECLARATION_BYTES = 200;
  private static final Pattern ENCODING =
      Pattern.compile("^<\\?xml[^>]*encoding\\s*=\\s*[\"']([\\w.-]+)");

  /** Characters that terminals draw two cells wide: East Asian scripts, and emoji. */
  private static final Pattern WIDE =
      Pattern.compile(
          "[\\x{1100}-\\x{115F}\\x{2E80}-\\x{A4CF}\\x{AC00}-\\x{D7A3}\\x{F900}-\\x{FAFF}"
              + "\\x{FE30}-\\x{FE6F}\\x{FF00}-\\x{FF60}\\x{FFE0}-\\x{FFE6}"
              + "\\x{1F300}-\\x{1FAFF}\\x{20000}-\\x{3FFFD}]");

  /** Empty if the file cannot be read again, or has no such place. */
  static Optional<Excerpt> at(Location place) {
    if (place.line() < 1 || place.column() < 1) {
      return Optional.empty();
    }
    return read(place.file())
        .flatMap(text -> text.lines().skip(place.line() - 1L).findFirst())
        .filter(line -> !line.isBlank() && line.indexOf('\0') < 0)
        .map(line -> line.codePoints().toArray())
        .filter(line -> place.column() <= line.length + 1)
        .map(line -> clip(line, place.column() - 1));
  }

  private static Optional<String> read(String file) {
    try {
      if (!Files.isRegularFile(Path.of(file))) {
        return Optional.empty();
      }
      byte[] bytes = Files.readAllBytes(Path.of(file));
      return Optional.of(new String(bytes, charset(bytes)).replaceFirst("^\\x{FEFF}", ""));
    } catch (IOException | IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  private static Charset charset(byte[] bytes) {
    String head = new String(bytes, 0, Math.min(bytes.length, DECLARATION_BYTES), ISO_8859_1);
    if (head.startsWith("\377\376") || head.startsWith("\376\377")) {
      return UTF_16;
    }
    Matcher declared = ENCODING.matcher(head);
    return declared.find() ? Charset.forName(declared.group(1)) : UTF_8;
  }

  private static Excerpt clip(int[] line, int index) {
    int start = Math.max(0, index - REACH);
    int end = Math.min(line.length, index + REACH);
    String before = (start > 0 ? "..." : "") + harmless(line, start, index);
    String after = harmless(line, index, end) + (end < line.length ? "..." : "");
    return new Excerpt(before + after, before.codePoints().map(Excerpt::cells).sum());
  }

  private static String harmless(int[] line, int start, int end) {
    int[] shown = Arrays.stream(line, start, end).map(Excerpt::harmless).toArray();
    return new String(shown, 0, shown.length);
  }

  private static int harmless(int c) {
    return switch (Character.getType(c)) {
      case Character.CONTROL -> c == '\t' ? ' ' : '?';
      case Character.FORMAT, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR -> '?';
      default -> c;
    };
  }

  private static int cells(int c) {
    if (Character.getType(c) == Character.NON_SPACING_MARK) {
      return 0;
    }
    return WIDE.matcher(Character.toString(c)).matches() ? 2 : 1;
  }
}
