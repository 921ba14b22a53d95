package xscream.xsd;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;
import xscream.schema.Location;
import xscream.schema.SchemaException;

class DeepStackTest {
  private static final Location PLACE = new Location("s.xsd", 1, 1);

  private static int descend(int levels) {
    return levels == 0 ? 0 : 1 + descend(levels - 1);
  }

  @Test
  void goesDeeperThanTheDefaultStack() {
    assertEquals(100_000, DeepStack.call(PLACE, () -> descend(100_000)));
  }

  @Test
  void overflowIsBlamedOnTheSchema() {
    assertEquals(
        "s.xsd:1:1: error: a group is too wide, or a chain of definitions too long, to follow",
        assertThrows(
                SchemaException.class,
                () -> DeepStack.call(PLACE, () -> descend(Integer.MAX_VALUE)))
            .getMessage());
  }
}
