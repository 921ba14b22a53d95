package xscream.binding;

import xscream.schema.Name;

/**
 * What an xs_id stands for. Declarations of one name and type in one parent share it.
 *
 * @param symbol the constant that names its number
 */
public record Declaration(int number, String symbol, Name name, boolean attribute) {
  /** Text among the items of mixed content. */
  public static final Declaration TEXT =
      new Declaration(1, "XS_ID_TEXT", new Name("", "text"), false);

  /** An element that a wildcard took. */
  public static final Declaration ANY = new Declaration(2, "XS_ID_ANY", new Name("", "any"), false);
}
