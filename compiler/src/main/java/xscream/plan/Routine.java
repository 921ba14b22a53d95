package xscream.plan;

import java.util.List;
import java.util.Optional;
import xscream.schema.ComplexType;
import xscream.schema.Element;

/**
 * The direct code of one type: its automaton, spelled as jumps.
 *
 * @param rests one for each state
 * @param tests each ends in a step, or goes on to another; states share the tails of their chains
 */
public record Routine(ComplexType type, List<Rest> rests, List<Test> tests) {

  /** What an element is to direct code. */
  public enum Shape {
    /** Tag, value and end tag are one step. */
    LEAF,
    /** Attributes alone. */
    EMPTY,
    /** The start tag is a step, and the child's own routine reads the rest. */
    PARENT
  }

  /**
   * The reading of one child.
   *
   * @param state where it leads
   * @param recursive whether the child's routine can come back to this one
   */
  public record Step(int state, Element element, Shape shape, boolean recursive) {}

  /** Where a jump goes. */
  public sealed interface Target {}

  /** The end of a chain of tests. */
  public enum Exit implements Target {
    /** The element may end here. */
    END,
    /** Nothing else may stand here, or only the engine knows it. */
    MISS
  }

  /** An index into {@link Routine#tests}. */
  public record TestId(int index) implements Target {}

  /** Takes the step if its tag stands here. */
  public record Test(Step step, Target otherwise) {}

  /**
   * Where the code waits for the next tag in one state.
   *
   * @param whileShort the chain while the run is below its minimum
   * @param whenFull the chain once it has reached its maximum
   */
  public record Rest(
      int state, Target next, Optional<Target> whileShort, Optional<Target> whenFull) {}
}
