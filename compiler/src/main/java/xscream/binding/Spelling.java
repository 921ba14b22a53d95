package xscream.binding;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns the names and values of a schema into parts of identifiers. */
final class Spelling {
  private static final Pattern MARKS = Pattern.compile("(?<=\\p{ASCII})\\p{M}+");
  private static final Pattern WORD_BREAK =
      Pattern.compile("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})");
  private static final Pattern JOINT = Pattern.compile("[-.]+(\\p{Alpha})");
  private static final int LONGEST_PART = 120;
  private static final Map<Character, String> SIGNS =
      Map.of(
          '+', "plus", '-', "minus", '<', "lt", '>', "gt", '=', "eq", '!', "not", '*', "star", '/',
          "slash", '%', "percent", '.', "dot");

  private Spelling() {}

  /** The text as it is, with "_" for what C forbids. Accents go, and other letters become uXXXX. */
  static String kept(String text) {
    StringBuilder out = new StringBuilder();
    String plain = MARKS.matcher(Normalizer.normalize(text, Normalizer.Form.NFD)).replaceAll("");
    Normalizer.normalize(plain, Normalizer.Form.NFC)
        .codePoints()
        .limit(LONGEST_PART)
        .forEach(
            c -> {
              if (c > 0x7F) {
                out.append(String.format(Locale.ROOT, "u%04x", c));
              } else {
                out.append(Character.isLetterOrDigit(c) ? (char) c : '_');
              }
            });
    return out.toString();
  }

  /** Like {@link #kept}, with signs in words, for values that differ in those alone. */
  static String withSigns(String text) {
    String spoken =
        text.chars()
            .mapToObj(
                c ->
                    SIGNS.containsKey((char) c)
                        ? "_" + SIGNS.get((char) c) + "_"
                        : Character.toString(c))
            .collect(Collectors.joining());
    return trimmed(kept(spoken));
  }

  /** score-partwise gives ScorePartwise, and a path joins its parts with "_". */
  static String type(List<String> path) {
    String joined = path.stream().map(Spelling::typeWord).collect(Collectors.joining("_"));
    return Character.isLetter(joined.charAt(0)) ? joined : "X" + joined;
  }

  private static String typeWord(String name) {
    String word =
        kept(JOINT.matcher(name).replaceAll(found -> found.group(1).toUpperCase(Locale.ROOT)));
    return word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1);
  }

  /** CdtDbtInd gives cdt_dbt_ind. */
  static String field(String name) {
    String word = trimmed(WORD_BREAK.matcher(kept(name)).replaceAll("_").toLowerCase(Locale.ROOT));
    return word.isEmpty() || Character.isDigit(word.charAt(0)) ? "x" + word : word;
  }

  /** The last part of a namespace that has letters, and what follows it. */
  static String namespace(String uri) {
    List<String> parts = List.of(uri.split("[/:#]+"));
    int last = parts.size() - 1;
    while (last > 0 && parts.get(last).chars().noneMatch(Character::isLetter)) {
      last--;
    }
    String word =
        last < 0 ? "" : trimmed(kept(String.join("_", parts.subList(last, parts.size()))));
    return word.isEmpty() ? "local" : word;
  }

  private static String trimmed(String word) {
    return word.replaceAll("_+", "_").replaceAll("^_|_$", "");
  }
}
