package xscream.tables;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import xscream.Samples;
import xscream.binding.Binding;
import xscream.schema.ComplexType;

class JsonKeysTest extends Samples {
  private JsonKeys keys(String... particles) throws IOException {
    Binding binding = bind(complexType("T", sequence(particles)) + child("a"));
    ComplexType type = complex(binding, "T");
    return new JsonKeys(binding.scope(), type, binding.structs().layout(type));
  }

  private static List<Integer> slots(IntPredicate test) {
    return IntStream.range(0, 10).filter(test).boxed().toList();
  }

  @Test
  void whatStandsBetweenTwoRepeatedGroupsJoinsTheirItems() throws IOException {
    JsonKeys keys =
        keys(
            child("a"),
            repeated(child("b"), child("c")),
            child("d"),
            repeated(child("e"), child("f")),
            child("g"));
    assertEquals(List.of(1, 2, 3, 4, 5), slots(keys::isInOrder));
  }

  @Test
  void wildcardThatCouldRepeatKeyGoesAmongTheItems() throws IOException {
    assertEquals(List.of(1), slots(keys(child("a"), "<any/>")::isInOrder));
    assertEquals(List.of(), slots(keys(child("a"), "<any namespace='urn:other'/>")::isInOrder));
  }

  @Test
  void onlyClashingNamesGetTheirNamespace() throws IOException {
    assertEquals(
        List.of(0, 2), slots(keys(child("a"), child("b"), "<element ref='t:a'/>")::isQualified));
  }
}
