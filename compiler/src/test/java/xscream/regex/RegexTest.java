package xscream.regex;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegexTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          ''                      ; ''    ; a
          a|                      ; ''    ; aa
          ^a$                     ; ^a$   ; a
          a{2,}                   ; aaa   ; a
          a{02,3}                 ; aaa   ; aaaa
          \\.\\-\\^\\{\\}\\\\     ; .-^{}\\ ; a-^{}\\
          .                       ; 😀    ; ab
          [😀-😎]{2}              ; 😀😎  ; 😀
          [-a]+                   ; -a    ; b
          [a-]+                   ; -a    ; b
          [^-]                    ; a     ; -
          [a^]+                   ; ^a    ; b
          [.*+?(){}|]+            ; (.|}  ; a
          [\\--/]                 ; .     ; 0
          [a--[a]]                ; -     ; a
          [a-z-[c-x-[m]]]+        ; amz   ; c
          [^a-c-[x]]              ; y     ; x
          [^\\D5]                 ; 4     ; 5
          """)
  void matchesWholeValues(String pattern, String accepted, String rejected) {
    assertTrue(Regex.compile(pattern).matches(accepted));
    assertFalse(Regex.compile(pattern).matches(rejected));
  }

  @ParameterizedTest
  @CsvSource({
    ".,                   0x2028,  0xA",
    ".,                   0x9,     0xD",
    "\\n,                 0xA,     0x6E",
    "\\s,                 0xD,     0xA0",
    "\\S,                 0xA0,    0x9",
    "\\d,                 0x663,   0xB2",
    "\\w,                 0x24,    0x5F",
    "\\W,                 0x378,   0xE9",
    "\\i,                 0x10000, 0x2D",
    "\\c,                 0x346,   0xD7",
    "\\p{Lu},             0x1E9E,  0xDF",
    "\\P{L},              0x31,    0x4E2D",
    // U+1F6DC is from Unicode 15.0, and U+1FAE9 from 16.0.
    "\\p{So},             0x1F6DC, 0x1FAE9",
    "\\p{IsGreek},        0x3B1,   0x1F00",
    "\\p{IsSpecials},     0xFEFF,  0xFFEF",
    "\\p{IsPrivateUse},   0xF0000, 0xF900",
    "\\p{IsLatinExtended-A}, 0x100, 0xFF",
    "\\p{IsEmoticons},    0x1F600, 0x263A"
  })
  void knowsTheNamedSets(String pattern, int inside, int outside) {
    assertTrue(Regex.compile(pattern).matches(Character.toString(inside)));
    assertFalse(Regex.compile(pattern).matches(Character.toString(outside)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          (a         ; 3 ; missing ')'
          ([a        ; 4 ; missing ']'
          [a-        ; 4 ; missing ']'
          a)         ; 2 ; ')' closes no group
          😀]        ; 2 ; ']' must be escaped
          a{,2}      ; 2 ; '{' must start a count
          a{3,2}     ; 2 ; the counts of {3,2} are in the wrong order
          a+?        ; 3 ; '?' must follow
          (?:a)      ; 2 ; '?' must follow
          a\\b       ; 2 ; XML Schema has no escape \\b
          [\\$]      ; 2 ; XML Schema has no escape \\$
          a\\        ; 2 ; nothing follows the last backslash
          \\pL       ; 1 ; \\p needs a name
          \\p{Cs}    ; 1 ; \\p{Cs} names no Unicode category
          \\P{IsElf} ; 1 ; \\P{IsElf} names no Unicode category or block
          []         ; 2 ; a character class must not be empty
          [^]        ; 3 ; a character class must not be empty
          [z-a]      ; 2 ; the ends of z-a are in the wrong order
          [a[b]]     ; 3 ; '[' must be escaped
          [a-c-e]    ; 6 ; '-' must be escaped
          [a-\\d]    ; 4 ; '-' must be escaped
          [a-[b]c]   ; 7 ; a subtraction must come last
          """)
  void explainsErrors(String pattern, int position, String start) {
    String message = messageOf(pattern);
    assertTrue(message.startsWith(start), message);
    assertTrue(message.endsWith("(at character " + position + ")"), message);
  }

  @Test
  void limitsNesting() {
    int depth = Syntax.MAX_NESTING;
    assertTrue(Regex.compile("(a|".repeat(depth) + ")?".repeat(depth)).matches("a"));
    assertTrue(messageOf("(".repeat(50_000)).startsWith("brackets nest deeper"));
    assertTrue(messageOf("[a-".repeat(50_000)).startsWith("brackets nest deeper"));
  }

  @Test
  void takesLongPatterns() {
    assertTrue(Regex.compile("abc|".repeat(5_000) + "x".repeat(5_000)).matches("abc"));
  }

  @Test
  void givesEveryMisspellingItsPosition() {
    var random = new Random(4);
    String characters = "ap1,-^[[]](){}|\\?*";
    for (int i = 0; i < 5_000; i++) {
      var pattern = new StringBuilder();
      random.ints(6, 0, characters.length()).forEach(c -> pattern.append(characters.charAt(c)));
      try {
        Regex.check(pattern.toString());
      } catch (RegexException e) {
        String position = String.valueOf(e.getMessage()).replaceAll(".*character [1-7]\\)", "N");
        assertEquals("N", position, pattern.toString());
      }
    }
  }

  private static String messageOf(String pattern) {
    return String.valueOf(
        assertThrows(RegexException.class, () -> Regex.check(pattern)).getMessage());
  }
}
