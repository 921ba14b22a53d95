package xscream.schema;

/** Fits text from a schema into a message or a comment. */
public final class Texts {
  private Texts() {}

  /** The text, cut after this many characters. */
  public static String shortened(String text, int most) {
    return text.codePointCount(0, text.length()) <= most
        ? text
        : text.substring(0, text.offsetByCodePoints(0, most)) + "...";
  }
}
