package xscream.value;

/** A value that XML Schema allows, but that is too large for the runtime to hold. */
final class LimitException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  LimitException(String message) {
    super(message);
  }
}
