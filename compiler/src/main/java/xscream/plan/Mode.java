package xscream.plan;

/** What a generated parser yields. */
public enum Mode {
  /** Only a verdict. */
  NOAPI,
  /** Events. */
  SAX,
  /** Typed structs. */
  OBJECTS
}
