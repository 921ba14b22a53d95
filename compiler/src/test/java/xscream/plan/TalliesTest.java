package xscream.plan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import xscream.Samples;
import xscream.binding.Binding;
import xscream.schema.Name;

class TalliesTest extends Samples {
  private Tallies tallies(String content) throws IOException {
    Binding binding = bind(complexType("T", content));
    return new Tallies(binding.scope(), binding.scope().model(complex(binding, "T")).orElseThrow());
  }

  @Test
  void runCountsItself() throws IOException {
    Tallies tallies = tallies(sequence(child("once"), child("run*")));
    assertEquals(0, tallies.count());
    assertFalse(tallies.isIndexed(1));
    assertTrue(tallies.isIndexed(2));
  }

  @Test
  void nameThatComesBackNeedsItsTally() throws IOException {
    assertEquals(2, tallies(repeated(child("a"), child("b"))).count());
    Tallies twice = tallies(sequence(child("a"), child("b"), child("a")));
    assertTrue(twice.slot(new Name("", "a")).isPresent());
    assertTrue(twice.slot(new Name("", "b")).isEmpty());
  }
}
