package xscream.schema;

/** A request that does not fit the schema, such as a root that it does not declare. */
public final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public UsageException(String message) {
    super(message);
  }
}
