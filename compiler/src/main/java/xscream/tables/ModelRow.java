package xscream.tables;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import xscream.content.ContentModel;
import xscream.schema.ElementId;
import xscream.schema.OpenContent;

/**
 * A content model.
 *
 * @param nameCounters how many counters of names an open element needs, for the indexes in paths
 */
public record ModelRow(
    ContentModel.Kind kind,
    boolean mixed,
    int nameCounters,
    List<State> states,
    Optional<OpenContent.Mode> open) {
  /**
   * A state, with what leads to it.
   *
   * @param position its ways on and its counts
   * @param candidates in table order
   * @param indexed whether its names may stand more than once
   */
  public record State(
      ContentModel.State position, List<Candidate> candidates, boolean indexed, int slot) {
    /** Whether how often it stands in a row matters. */
    public boolean isCounted() {
      return position.run().min() > 0 || position.run().max() > 1;
    }
  }

  /**
   * An element that may lead to a state.
   *
   * @param nameCounter that counts its name, where the state's own count does not
   */
  public record Candidate(ElementId element, OptionalInt nameCounter) {}
}
