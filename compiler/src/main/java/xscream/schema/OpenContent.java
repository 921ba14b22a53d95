package xscream.schema;

/** The children that a type allows besides those of its particle. */
public record OpenContent(Mode mode, Wildcard wildcard) {
  /** Where they may stand. Images store these by their order. */
  public enum Mode {
    INTERLEAVE,
    SUFFIX
  }
}
