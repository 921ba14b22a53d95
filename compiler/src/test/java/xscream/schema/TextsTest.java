package xscream.schema;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Optional;
import org.junit.jupiter.api.Test;

class TextsTest {
  @Test
  void textIsCutBetweenCharacters() {
    assertEquals("😀😀", Texts.shortened("😀😀", 2));
    assertEquals("😀...", Texts.shortened("😀😀", 1));
  }

  @Test
  void sourceHasNoFolder() {
    assertEquals(Optional.of("s.xsd:4"), new Location("/home/me/s.xsd", 4, 2).brief());
    assertEquals(Optional.empty(), Location.BUILT_IN.brief());
  }
}
