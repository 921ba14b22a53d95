package xscream.schema;

import java.util.Optional;

/**
 * A place in a schema document. The file is spelled as the user would find it; lines count from 1.
 */
public record Location(String file, int line, int column) {
  /** Where the components stand that XML Schema itself defines. */
  public static final Location BUILT_IN = new Location("", 0, 0);

  /** Such as orders.xsd:41. It leaves out the folder, so that output does not depend on it. */
  public Optional<String> brief() {
    int start = Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1;
    return line == 0 ? Optional.empty() : Optional.of(file.substring(start) + ":" + line);
  }

  @Override
  public String toString() {
    return file + ":" + line + ":" + column;
  }
}
