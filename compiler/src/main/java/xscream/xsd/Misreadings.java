package xscream.xsd;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the cause when a file is not what it is given as, or not in the encoding that it names. */
final class Misreadings {
  private static final int HEAD_BYTES = 4096;
  private static final String UTF8_MARK = "\357\273\277";

  private static final Pattern LABEL =
      Pattern.compile("^[^<]{0,4}<\\?xml[^>]*encoding\\s*=\\s*[\"']([\\w.:-]+)");
  private static final Pattern WIDE_LABEL = Pattern.compile("utf-?(16|32).*|.*ucs-?[24]|unicode");
  private static final Pattern HTML = Pattern.compile("(?i)^[^<]*<(!doctype\\s+html|html\\b)");
  private static final Pattern DTD = Pattern.compile("<!(ELEMENT|ATTLIST|ENTITY)\\s");

  private static final Map<String, String> COMPRESSIONS =
      Map.of(
          "\037\213", "gzip",
          "PK\003\004", "zip",
          "BZh", "bzip2",
          "\3757zXZ", "xz",
          "\050\265\057\375", "zstd",
          "7z\274\257", "7z");

  private Misreadings() {}

  /** Why a parser may have refused these bytes. */
  static Optional<String> cause(byte[] bytes) {
    String text = new String(bytes, ISO_8859_1);
    return COMPRESSIONS.entrySet().stream()
        .filter(format -> text.startsWith(format.getKey()))
        .findFirst()
        .map(format -> "this file is compressed with " + format.getValue() + "; unpack it first")
        .or(() -> wrongLabel(bytes))
        .or(() -> otherLanguage(text));
  }

  /** A parser would believe the label, and in some cases read other text than was written. */
  static Optional<String> wrongLabel(byte[] bytes) {
    String head = new String(bytes, 0, Math.min(bytes.length, HEAD_BYTES), ISO_8859_1);
    Matcher declared = LABEL.matcher(head.replace("\0", ""));
    if (!declared.find()) {
      return Optional.empty();
    }
    String label = declared.group(1).toLowerCase(Locale.ROOT);
    String start = "this file declares the encoding '" + declared.group(1) + "', but ";
    boolean wide = head.substring(0, 4).contains("\0");
    if (wide != WIDE_LABEL.matcher(label).matches()) {
      return Optional.of(
          start + (wide ? "is saved as UTF-16" : "is not saved in it; declare UTF-8"));
    }
    if (head.startsWith(UTF8_MARK) && !label.matches("utf-?8") && hasHighBytes(bytes)) {
      return Optional.of(start + "starts with the byte order mark of UTF-8");
    }
    return Optional.empty();
  }

  private static boolean hasHighBytes(byte[] bytes) {
    return new String(bytes, ISO_8859_1).chars().skip(UTF8_MARK.length()).anyMatch(c -> c > 0x7F);
  }

  private static Optional<String> otherLanguage(String text) {
    if (HTML.matcher(text).find()) {
      return Optional.of(
          "this file is an HTML page; save the file that the page shows or links to");
    }
    if (DTD.matcher(text).find() && !text.contains("/2001/XMLSchema")) {
      return Optional.of(
          "this file is a DTD, not an XML Schema; convert it with a tool such as trang");
    }
    return Optional.empty();
  }
}
