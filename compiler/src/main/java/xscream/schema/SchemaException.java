package xscream.schema;

import java.util.List;
import java.util.stream.Collectors;

/** A schema that is wrong, or that we cannot enforce. Its message is ready for the user. */
public final class SchemaException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** One fault. */
  public record Problem(Location location, String message) {
    @Override
    public String toString() {
      return location + ": error: " + message;
    }
  }

  private final transient List<Problem> problems;

  public SchemaException(Location location, String message) {
    this(List.of(new Problem(location, message)));
  }

  public SchemaException(List<Problem> problems) {
    super(problems.stream().map(Problem::toString).collect(Collectors.joining("\n")));
    this.problems = List.copyOf(problems);
  }

  public List<Problem> problems() {
    return problems;
  }
}
