package xscream.schema;

import java.util.List;
import java.util.Optional;

/** What a particle repeats. */
public sealed interface Term permits Term.ElementTerm, Term.Group, Wildcard {
  /**
   * A local element, or a reference to a global one.
   *
   * @param documentation what this use of it says, or empty
   */
  record ElementTerm(ElementId element, String documentation) implements Term {}

  /** How a group combines its particles. */
  enum Compositor {
    SEQUENCE,
    CHOICE,
    ALL
  }

  /**
   * A model group.
   *
   * @param definition the xs:group that names it, if one does
   */
  record Group(Compositor compositor, List<Particle> particles, Optional<Origin> definition)
      implements Term {}
}
