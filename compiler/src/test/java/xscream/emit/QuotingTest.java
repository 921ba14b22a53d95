package xscream.emit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class QuotingTest {
  @Test
  void literalEscapesQuotesTrigraphsAndAllButAscii() {
    assertEquals("\"\\\"\\\\ ?\\?\\?/ \\0121 \\303\\2511\"", Quoting.string("\"\\ ???/ \n1 é1"));
  }

  @Test
  void noTextCanLeaveItsComment() {
    int reversesText = 0x202E;
    int[] alphabet = {'*', '/', '?', '\\', '\n', '\r', ' ', 'x', reversesText};
    Pattern active = Pattern.compile("\\*/|/\\*|\\?\\?|[^ -~]");
    Random random = new Random(1);
    for (int round = 0; round < 5000; round++) {
      String text =
          random
              .ints(8, 0, alphabet.length)
              .mapToObj(i -> Character.toString(alphabet[i]))
              .collect(Collectors.joining());
      assertFalse(active.matcher(Quoting.comment(text)).find(), text);
    }
  }
}
