package xscream.emit;

import java.util.HashSet;
import java.util.Set;

/** Keeps the names of one scope in C apart. */
final class Labels {
  private final Set<String> taken = new HashSet<>();

  /** The wanted name, with a number if it is taken. */
  String claim(String wanted) {
    String name = wanted;
    for (int i = 2; !taken.add(name); i++) {
      name = wanted + "_" + i;
    }
    return name;
  }
}
