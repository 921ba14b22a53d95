package xscream.binding;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import xscream.regex.Unicode;

/** Turns the names and values of a schema into parts of identifiers. */
public enum Spelling {
  /** Accents go, and other letters outside ASCII become uXXXX. */
  ASCII,
  /** Letters, digits and marks of every script stay, in normal form C, as C and C++ want them. */
  UNICODE;

  private static final Pattern MARKS = Pattern.compile("(?<=\\p{ASCII})\\p{M}+");
  private static final Pattern WORD_BREAK =
      Pattern.compile("(?<=[\\p{Ll}0-9])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll}{2})");
  private static final Pattern ASCII_JOINT = Pattern.compile("[-.]+(\\p{Lower})");
  private static final Pattern JOINT = Pattern.compile("[-.]+(\\p{Ll})");

  /** The letters that Unicode keeps out of identifiers. */
  private static final Pattern UNFIT_LETTERS =
      Pattern.compile(
          "[\\x{037A}\\x{2E2F}\\x{FC5E}-\\x{FC63}\\x{FDFA}\\x{FDFB}\\x{FE70}-\\x{FE7E}]");

  private static final Pattern NEEDLESS_UNDERSCORES = Pattern.compile("^_+|_+$|_+(?=_)");
  private static final int LONGEST_PART = 120;
  private static final Map<Character, String> SIGNS =
      Map.of(
          '+', "plus", '-', "minus", '<', "lt", '>', "gt", '=', "eq", '!', "not", '*', "star", '/',
          "slash", '%', "percent", '.', "dot");

  /** The text as it is, with "_" for what C forbids. */
  String kept(String text) {
    String plain =
        this == UNICODE
            ? text
            : MARKS.matcher(Normalizer.normalize(text, Normalizer.Form.NFD)).replaceAll("");
    return composed(plain)
        .codePoints()
        .limit(LONGEST_PART)
        .mapToObj(this::inIdentifier)
        .collect(Collectors.joining());
  }

  private static String composed(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC);
  }

  private String inIdentifier(int character) {
    String text = Character.toString(character);
    if (character <= 0x7F) {
      return Character.isLetterOrDigit(character) ? text : "_";
    }
    boolean fits =
        this == UNICODE
            && Stream.of("L", "Mn", "Mc", "Nd")
                .anyMatch(category -> Unicode.isIn(category, character))
            && !UNFIT_LETTERS.matcher(text).matches();
    return fits ? text : String.format(Locale.ROOT, "u%04x", character);
  }

  private static boolean startsWithLetter(String word) {
    int first = word.isEmpty() ? '_' : word.codePointAt(0);
    return first <= 0x7F ? Character.isLetter(first) : Unicode.isIn("L", first);
  }

  /** Like {@link #kept}, with signs in words, for values that differ in those alone. */
  String withSigns(String text) {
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
  String type(List<String> path) {
    String joined = path.stream().map(this::typeWord).collect(Collectors.joining("_"));
    return composed(startsWithLetter(joined) ? joined : "X" + joined);
  }

  private String typeWord(String name) {
    Pattern joint = this == UNICODE ? JOINT : ASCII_JOINT;
    String word =
        kept(joint.matcher(name).replaceAll(found -> found.group(1).toUpperCase(Locale.ROOT)));
    return word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1);
  }

  /** CdtDbtInd gives cdt_dbt_ind. */
  String field(String name) {
    String word = trimmed(WORD_BREAK.matcher(kept(name)).replaceAll("_").toLowerCase(Locale.ROOT));
    return composed(startsWithLetter(word) ? word : "x" + word);
  }

  /** The last part of a namespace that has letters, and what follows it. */
  String namespace(String uri) {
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
