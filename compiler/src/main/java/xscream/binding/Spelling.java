package xscream.binding;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns the names and values of a schema into parts of identifiers. */
final class Spelling {
  private static final Pattern MARKS = Pattern.compile("(?<=\\p{ASCII})\\p{M}+");
  private static final Pattern WORD_BREAK =
      Pattern.compile("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})");
  private static final Pattern JOINT = Pattern.compile("[-.]+(\\p{Lower})");
  private static final Pattern NEEDLESS_UNDERSCORES = Pattern.compile("^_+|_+$|_+(?=_)");
  private static final int LONGEST_PART = 120;
  private static final Map<Character, String> SIGNS =
      Map.of(
          '+', "plus", '-', "minus", '<', "lt", '>', "gt", '=', "eq", '!', "not", '*', "star", '/',
          "slash", '%', "percent", '.', "dot");

  private Spelling() {}

  /** The text as it is, with "_" for what C forbids. Accents go, and other letters become uXXXX. */
  static String kept(String text) {
    String plain = MARKS.matcher(Normalizer.normalize(text, Normalizer.Form.NFD)).replaceAll("");
    return Normalizer.normalize(plain, Normalizer.Form.NFC)
        .codePoints()
        .limit(LONGEST_PART)
        .mapToObj(Spelling::inIdentifier)
        .collect(Collectors.joining());
  }

  private static String inIdentifier(int character) {
    if (character > 0x7F) {
      return String.format(Locale.ROOT, "u%04x", character);
    }
    return Character.isLetterOrDigit(character) ? Character.toString(character) : "_";
  }

  /** Like {@link #kept}, with signs in words, for values that differ in those alone. */
  static String withSigns(String text) {
    Stream<String> parts = text.chars().mapToObj(unit -> spoken((char) unit));
    return trimmed(kept(parts.collect(Collectors.joining())));
  }

  private static String spoken(char sign) {
    return SIGNS.containsKey(sign) ? "_" + SIGNS.get(sign) + "_" : Character.toString(sign);
  }

  /**
   * score-partwise gives ScorePartwise, Doc.Text gives Doc_Text, and a path joins its parts with
   * "_".
   */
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
    return NEEDLESS_UNDERSCORES.matcher(word).replaceAll("");
  }
}
