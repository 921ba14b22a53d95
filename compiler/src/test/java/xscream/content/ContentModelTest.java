package xscream.content;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static xscream.schema.Particle.UNBOUNDED;
import static xscream.schema.Term.Compositor.ALL;
import static xscream.schema.Term.Compositor.CHOICE;
import static xscream.schema.Term.Compositor.SEQUENCE;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import xscream.content.ContentModel.Counts;
import xscream.content.ContentModel.Kind;
import xscream.schema.ElementId;
import xscream.schema.Location;
import xscream.schema.Particle;
import xscream.schema.SchemaException;
import xscream.schema.Term;

class ContentModelTest {
  private static final Location PLACE = new Location("s.xsd", 3, 4);

  private final Random random = new Random(1);
  private int elements;

  private Particle element(long min, long max) {
    return new Particle(min, max, new Term.ElementTerm(new ElementId(elements++), ""), PLACE);
  }

  private static Particle group(long min, long max, Term.Compositor kind, Particle... parts) {
    return new Particle(min, max, new Term.Group(kind, List.of(parts), Optional.empty()), PLACE);
  }

  @Test
  void automatonTakesWhatTheParticleMeans() {
    int matches = 0;
    int rounds = 1000;
    int words = 20;
    for (int round = 0; round < rounds; round++) {
      elements = 0;
      Particle particle = randomParticle(3);
      ContentModel model = ContentModel.of(particle);
      for (int i = 0; i < words; i++) {
        List<ElementId> word = nearMatch(particle).limit(14).toList();
        boolean expected = Matching.byDefinition(particle, word);
        assertEquals(expected, Matching.byAutomaton(model, word), () -> particle + " on " + word);
        matches += expected ? 1 : 0;
      }
    }
    double share = (double) matches / (rounds * words);
    assertTrue(share > 0.2 && share < 0.8, "both verdicts must be common, not " + share);
  }

  private Particle randomParticle(int depth) {
    long min = List.of(0, 0, 1, 1, 1, 2, 3).get(random.nextInt(7));
    long max = random.nextInt(4) == 0 ? UNBOUNDED : Math.max(1, min + random.nextInt(2));
    if (depth == 0 || random.nextInt(3) == 0) {
      return element(min, max);
    }
    Stream<Particle> parts =
        Stream.generate(() -> randomParticle(depth - 1)).limit(1 + random.nextInt(3));
    return group(
        min, max, random.nextBoolean() ? SEQUENCE : CHOICE, parts.toArray(Particle[]::new));
  }

  /** Follows the particle, but now and then misses a count by one. */
  private Stream<ElementId> nearMatch(Particle particle) {
    long count = Math.min(particle.min() + random.nextInt(3), particle.max());
    count += random.nextInt(6) == 0 ? random.nextInt(3) - 1 : 0;
    List<ElementId> word = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      if (particle.term() instanceof Term.Group group) {
        List<Particle> parts = group.particles();
        List<Particle> branch = List.of(parts.get(random.nextInt(parts.size())));
        (group.compositor() == CHOICE ? branch : parts)
            .forEach(part -> nearMatch(part).forEach(word::add));
      } else {
        word.add(((Term.ElementTerm) particle.term()).element());
      }
    }
    return word.stream();
  }

  @Test
  void countsAreNeverUnrolled() {
    Particle inner = group(1_000_000, 2_000_000, SEQUENCE, element(5, 1L << 40), element(0, 1));
    ContentModel model = ContentModel.of(inner);
    assertEquals(2, model.positions());
    assertEquals(
        List.of(new Counts(1_000_000, 2_000_000), new Counts(5, 1L << 40)),
        model.states().get(1).counters());
  }

  @Test
  void counterSetsAreOnlyForCountsThatNeedThem() {
    assertEquals(Kind.ONE_COUNTER, kind(group(1, 1, SEQUENCE, element(2, 9), element(0, 5))));
    assertEquals(Kind.ONE_COUNTER, kind(group(0, UNBOUNDED, CHOICE, element(1, 5), element(1, 1))));
    assertEquals(Kind.ONE_COUNTER, kind(group(2, 9, SEQUENCE, element(1, 1))));
    assertEquals(Kind.COUNTER_SETS, kind(group(0, UNBOUNDED, SEQUENCE, element(2, 3))));
    assertEquals(Kind.COUNTER_SETS, kind(group(0, 2, CHOICE, element(1, 1), element(1, 1))));
  }

  private static Kind kind(Particle particle) {
    return ContentModel.of(particle).kind();
  }

  @Test
  void membersOfAllSayWhetherTheyAreRequired() {
    ContentModel model = ContentModel.of(group(0, 1, ALL, element(1, 1), element(0, 1)));
    assertEquals(Kind.ALL, model.kind());
    assertTrue(model.states().get(0).accepting());
    assertEquals(
        List.of(1L, 0L), model.states().stream().skip(1).map(state -> state.run().min()).toList());
  }

  @Test
  void modelPastItsLimitIsAnErrorWithItsPlace() {
    Particle[] parts =
        IntStream.range(0, 50_001).mapToObj(i -> element(1, 1)).toArray(Particle[]::new);
    SchemaException failure =
        assertThrows(SchemaException.class, () -> kind(group(1, 1, SEQUENCE, parts)));
    assertEquals(
        "s.xsd:3:4: error: this content model needs more than 50000 particles",
        failure.getMessage());
  }
}
