package xscream.schema;

import java.util.Comparator;

/** An expanded name. The namespace is empty for none. */
public record Name(String namespace, String local) implements Comparable<Name> {
  public static final String XSD = "http://www.w3.org/2001/XMLSchema";

  private static final Comparator<Name> ORDER =
      Comparator.comparing(Name::namespace).thenComparing(Name::local);

  @Override
  public int compareTo(Name other) {
    return ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    return namespace.isEmpty() ? local : "{" + namespace + "}" + local;
  }
}
