package xscream.schema;

/**
 * A place in a schema document. The file is spelled as the user would find it; lines count from 1.
 */
public record Location(String file, int line, int column) {
  /** Where the components stand that XML Schema itself defines. */
  public static final Location BUILT_IN = new Location("", 0, 0);

  @Override
  public String toString() {
    return file + ":" + line + ":" + column;
  }
}
