package xscream.plan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import xscream.Samples;
import xscream.binding.Binding;
import xscream.schema.UsageException;

class DirectPlanTest extends Samples {
  private DirectPlan plan(String types, Path... samples) throws IOException {
    Binding binding = bind(child("root", "t:T") + types);
    return DirectPlan.of(binding, Mode.OBJECTS, Profile.of(binding.scope(), List.of(samples)));
  }

  private Routine routine(String content, String otherTypes) throws IOException {
    return plan(complexType("T", content) + otherTypes).routines().stream()
        .filter(routine -> name(routine).equals("T"))
        .findFirst()
        .orElseThrow();
  }

  private static String name(Routine routine) {
    return routine.type().name().orElseThrow().local();
  }

  private static List<String> names(DirectPlan plan) {
    return plan.routines().stream().map(DirectPlanTest::name).toList();
  }

  /** The children that are tried in turn, and then the exit. */
  private static String chain(Routine routine, Routine.Target target) {
    if (target instanceof Routine.TestId id) {
      Routine.Test test = routine.tests().get(id.index());
      return test.step().element().name().local() + " " + chain(routine, test.otherwise());
    }
    return target.toString();
  }

  private static String optionalChildren(int count) {
    return sequence(
        IntStream.range(0, count).mapToObj(i -> child("n" + i + "?")).toArray(String[]::new));
  }

  @Test
  void eachStateTriesWhatMayFollow() throws IOException {
    Routine routine = routine(sequence(child("a?"), child("b"), child("c*")), "");
    List<String> chains =
        routine.rests().stream().map(rest -> chain(routine, rest.next())).toList();
    assertEquals(List.of("a b MISS", "b MISS", "c END", "c END"), chains);
  }

  @Test
  void countedRunHasChainsForTooFewAndEnough() throws IOException {
    Routine routine =
        routine(
            sequence("<element name='a' type='int' minOccurs='2' maxOccurs='3'/>", child("b?")),
            "");
    Routine.Rest rest = routine.rests().get(1);
    assertEquals("a MISS", chain(routine, rest.whileShort().orElseThrow()));
    assertEquals("b END", chain(routine, rest.whenFull().orElseThrow()));
  }

  @Test
  void optionalChildrenNeedOneTestEach() throws IOException {
    assertEquals(50, routine(optionalChildren(50), "").tests().size());
  }

  @Test
  void whatNoMissCouldUndoIsLeftToTheEngine() throws IOException {
    String fixed = "<element name='fixed' type='int' fixed='1'/>";
    String wildcard = "<any namespace='urn:other'/>";
    Routine routine =
        routine(
            choice(child("id", "ID"), fixed, child("open", "anyType"), wildcard, child("n")), "");
    assertEquals("n MISS", chain(routine, routine.rests().get(0).next()));
  }

  @Test
  void onlyCallsThatCanComeBackAreRecursive() throws IOException {
    Routine routine =
        routine(
            sequence(child("self?", "t:T"), child("leaf?", "t:Leaf")),
            complexType("Leaf", sequence(child("n"))));
    for (Routine.Test test : routine.tests()) {
      assertEquals(test.step().element().name().local().equals("self"), test.step().recursive());
    }
    assertEquals(2, routine.tests().size());
  }

  @Test
  void membersOfAnAllAreTriedFromTheLastOneRound() throws IOException {
    Routine routine = routine("<all>" + child("a") + child("b") + child("c") + "</all>", "");
    assertEquals("b c a b MISS", chain(routine, routine.rests().get(1).next()));
    assertEquals("a b MISS", chain(routine, routine.rests().get(3).next()));
  }

  @Test
  void countedGroupsGetNoRoutine() throws IOException {
    String counted = "<sequence maxOccurs='2'>" + child("a") + child("b") + "</sequence>";
    String types = complexType("Counted", counted);
    assertEquals(
        List.of("T"), names(plan(complexType("T", sequence(child("c", "t:Counted"))) + types)));
  }

  @Test
  void budgetGoesNearTheRootOrWhereTheProfileSays() throws IOException {
    String rows =
        IntStream.range(0, 9)
            .mapToObj(i -> child("row" + i + "?", "t:Row" + i))
            .collect(Collectors.joining());
    String types =
        complexType("T", sequence(rows))
            + IntStream.range(0, 9)
                .mapToObj(i -> complexType("Row" + i, optionalChildren(150)))
                .collect(Collectors.joining());
    List<String> nearest = names(plan(types));
    assertTrue(nearest.containsAll(List.of("T", "Row0")));
    assertFalse(nearest.contains("Row8"));

    Path sample = write("sample.xml", "<t:root xmlns:t='urn:t'><row8><n0>1</n0></row8></t:root>");
    assertTrue(names(plan(types, sample)).containsAll(List.of("T", "Row8")));
  }

  @Test
  void guessesGetLessTheMoreThereIsToGuess() throws IOException {
    for (Map.Entry<Integer, Integer> expected : Map.of(7, 8, 9, 7, 30, 3).entrySet()) {
      int count = expected.getKey();
      String rows =
          IntStream.range(0, count)
              .mapToObj(i -> child("row" + i + "?", "t:Row" + i))
              .collect(Collectors.joining());
      String types =
          IntStream.range(0, count)
              .mapToObj(i -> complexType("Row" + i, optionalChildren(100)))
              .collect(Collectors.joining());
      assertEquals(
          expected.getValue(), names(plan(complexType("T", sequence(rows)) + types)).size());
    }
  }

  @Test
  void budgetPrefersWhatRepeatsToWhatIsNear() throws IOException {
    String options =
        IntStream.range(0, 9)
            .mapToObj(i -> child("row" + i + "?", "t:Row" + i))
            .collect(Collectors.joining());
    String types =
        complexType("T", sequence(options + child("list", "t:List")))
            + complexType("List", sequence(child("item+", "t:Item")))
            + complexType("Item", optionalChildren(150))
            + IntStream.range(0, 9)
                .mapToObj(i -> complexType("Row" + i, optionalChildren(150)))
                .collect(Collectors.joining());
    assertTrue(names(plan(types)).containsAll(List.of("T", "List", "Item")));
  }

  @Test
  void profileLoadsNoExternalSubset() throws IOException {
    write("broken.dtd", "not a DTD");
    String doctype = "<!DOCTYPE root SYSTEM '" + directory.resolve("broken.dtd").toUri() + "'>";
    Path sample = write("sample.xml", doctype + "<root xmlns='urn:t'/>");
    assertEquals(List.of("T"), names(plan(complexType("T", optionalChildren(1)), sample)));
  }

  @Test
  void profileOfAnotherKindIsRefused() throws IOException {
    for (String text : List.of("<root/>", "{}")) {
      Path sample = write("sample.xml", text);
      assertThrows(UsageException.class, () -> plan(complexType("T", ""), sample));
    }
  }
}
