package xscream.regex;

/** A pattern that is misspelled or too large. The message does not repeat the pattern. */
public final class RegexException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  RegexException(String message) {
    super(message);
  }

  /** A fault at the code point with this index from 0. */
  RegexException(String message, int index) {
    super(message + " (at character " + (index + 1) + ")");
  }
}
