package xscream.regex;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the escapes of a pattern stand for. */
final class Escapes {
  /** NameStartChar of XML 1.0, fifth edition. */
  private static final CodePointSet NAME_START =
      Unicode.parse(
          "3A 41-5A 5F 61-7A C0-D6 D8-F6 F8-2FF 370-37D 37F-1FFF 200C-200D 2070-218F 2C00-2FEF"
              + " 3001-D7FF F900-FDCF FDF0-FFFD 10000-EFFFF");

  /** NameChar of XML 1.0, fifth edition. */
  private static final CodePointSet NAME =
      CodePointSet.union(List.of(NAME_START, Unicode.parse("2D-2E 30-39 B7 300-36F 203F-2040")));

  private static final CodePointSet SPACE = CodePointSet.anyOf(" \t\n\r");

  private Escapes() {}

  /** The character of an escape such as {@code \n} or {@code \*}. */
  static int character(String escape) {
    return switch (escape.charAt(1)) {
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      default -> escape.charAt(1);
    };
  }

  /** The set of an escape such as {@code \d} or {@code \P{Lu}}; empty for an unknown name. */
  static Optional<CodePointSet> set(String escape) {
    char letter = escape.charAt(1);
    Optional<CodePointSet> set =
        switch (Character.toLowerCase(letter)) {
          case 's' -> Optional.of(SPACE);
          case 'i' -> Optional.of(NAME_START);
          case 'c' -> Optional.of(NAME);
          case 'd' -> Unicode.property("Nd");
          case 'w' -> Optional.of(Word.SET);
          default -> Unicode.property(escape.substring("\\p{".length(), escape.length() - 1));
        };
    return Character.isUpperCase(letter) ? set.map(CodePointSet::complement) : set;
  }

  /** All but punctuation, separators and "other" characters. Built on first use. */
  private static final class Word {
    static final CodePointSet SET =
        CodePointSet.union(
                Stream.of("P", "Z", "C").map(Unicode::property).map(Optional::orElseThrow).toList())
            .complement();
  }
}
