package xscream.xpath;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import xscream.schema.Builtin;

/** A type that a test may name. XSD gives tests only the built-in ones. */
public record AtomType(String localName) {
  public static final AtomType ANY_TYPE = new AtomType("anyType");
  public static final AtomType STRING = new AtomType("string");
  public static final AtomType BOOLEAN = new AtomType("boolean");
  public static final AtomType DOUBLE = new AtomType("double");
  static final AtomType INTEGER = new AtomType("integer");
  static final AtomType DECIMAL = new AtomType("decimal");
  static final AtomType QNAME = new AtomType("QName");

  /** In the order of the runtime's xpath/xs_atom_types.c. */
  private static final List<String> NAMES =
      Stream.concat(
              Stream.of("anyType", "untyped", "untypedAtomic"),
              Stream.of(Builtin.values()).map(Builtin::localName))
          .toList();

  static Optional<AtomType> named(String localName) {
    return Optional.of(localName).filter(NAMES::contains).map(AtomType::new);
  }

  /** Its place in the runtime's list. */
  public int number() {
    return NAMES.indexOf(localName);
  }

  boolean isAtomic() {
    return !List.of("anyType", "untyped", "anySimpleType").contains(localName);
  }

  boolean isCastTarget() {
    return isAtomic() && !List.of("anyAtomicType", "NOTATION").contains(localName);
  }
}
