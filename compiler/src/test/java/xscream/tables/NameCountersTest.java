package xscream.tables;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import xscream.Samples;
import xscream.binding.Binding;
import xscream.schema.Name;

class NameCountersTest extends Samples {
  private NameCounters nameCounters(String content) throws IOException {
    Binding binding = bind(complexType("T", content));
    return new NameCounters(
        binding.scope(), binding.scope().model(complex(binding, "T")).orElseThrow());
  }

  @Test
  void runCountsItself() throws IOException {
    NameCounters nameCounters = nameCounters(sequence(child("once"), child("run*")));
    assertEquals(0, nameCounters.count());
    assertFalse(nameCounters.isIndexed(1));
    assertTrue(nameCounters.isIndexed(2));
  }

  @Test
  void nameThatComesBackNeedsItsCounter() throws IOException {
    assertEquals(2, nameCounters(repeated(child("a"), child("b"))).count());
    NameCounters twice = nameCounters(sequence(child("a"), child("b"), child("a")));
    assertTrue(twice.slot(new Name("", "a")).isPresent());
    assertTrue(twice.slot(new Name("", "b")).isEmpty());
  }
}
