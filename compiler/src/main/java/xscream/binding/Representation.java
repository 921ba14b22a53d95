package xscream.binding;

import java.util.List;
import xscream.schema.Builtin;
import xscream.schema.Facets;
import xscream.schema.TypeId;

/** The form that the values of a simple type take in a struct. Equal forms are one C type. */
public sealed interface Representation {
  /** The form that all values of a primitive type share. Unbounded integers count as decimals. */
  record Primitive(Builtin builtin) implements Representation {}

  /** A machine integer. */
  record Whole(int bits, boolean signed) implements Representation {}

  /** A form with a name of its own, which comes from the type that first had it. */
  sealed interface Named extends Representation {
    TypeId owner();
  }

  /**
   * One of a few strings, numbered from 1. Each has passed all other facets of its type.
   *
   * @param builtin what the values are: xs:string, xs:anyURI, or one with a meaning such as xs:ID
   */
  record Enumeration(
      TypeId owner, Builtin builtin, Facets.WhiteSpace whiteSpace, List<Enumerator> values)
      implements Named {

    /** The number of a value, or 0. */
    public int numberOf(String text) {
      return values.stream().map(Enumerator::text).toList().indexOf(text) + 1;
    }
  }

  /** A value of an enumeration. */
  record Enumerator(String text, String documentation) {}

  /** An array. */
  record Sequence(TypeId owner, TypeId item) implements Named {}

  /** A tagged union. */
  record Alternatives(TypeId owner, List<TypeId> members) implements Named {}
}
