package xscream.value;

import java.util.Arrays;
import java.util.List;
import xscream.schema.Facets.WhiteSpace;

/** White space as XML defines it: space, tab, line feed and carriage return. */
final class Spaces {
  private Spaces() {}

  static String normalize(String text, WhiteSpace rule) {
    return switch (rule) {
      case PRESERVE -> text;
      case REPLACE -> replace(text);
      case COLLAPSE -> String.join(" ", words(text));
    };
  }

  static List<String> words(String text) {
    return Arrays.stream(replace(text).split(" ")).filter(word -> !word.isEmpty()).toList();
  }

  private static String replace(String text) {
    return text.replace('\t', ' ').replace('\n', ' ').replace('\r', ' ');
  }
}
