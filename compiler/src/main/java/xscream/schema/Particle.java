package xscream.schema;

/** A term with its occurrence counts. A count past a long is one below {@link #UNBOUNDED}. */
public record Particle(long min, long max, Term term, Location location) {
  public static final long UNBOUNDED = Long.MAX_VALUE;
}
