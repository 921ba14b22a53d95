package xscream.emit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import xscream.schema.Location;
import xscream.schema.Name;

/** A constant expression of C. Each kind has a template of its own name in expressions.stg. */
sealed interface Expr {
  /** A number or an identifier. */
  record Token(String text) implements Expr {}

  /** An xs_string. */
  record Text(String literal) implements Expr {}

  /** An xs_string that may be read past its end. */
  record Padded(String literal) implements Expr {}

  /** The address of a row of a table. */
  record Address(String table, int index) implements Expr {}

  /** The same, with a constant for the row's number. */
  record NamedAddress(String table, String index) implements Expr {}

  /** The offset of a member, plus one where zero means "none". */
  record Offset(String type, String member, boolean plusOne) implements Expr {}

  /** The size of a type. */
  record Size(String type) implements Expr {}

  /** A designated initializer. */
  record Braces(List<Member> members) implements Expr {}

  /** One member of it. */
  record Member(String name, Expr value) {}

  static Expr token(String text) {
    return new Token(text);
  }

  static Optional<Expr> tokenIf(boolean present, String text) {
    return present ? Optional.of(token(text)) : Optional.empty();
  }

  static Expr number(long number) {
    if (number == Long.MIN_VALUE) {
      return token("INT64_MIN");
    }
    return token(
        Math.abs(number) <= Integer.MAX_VALUE ? Long.toString(number) : "INT64_C(" + number + ")");
  }

  /** A count, in which the largest long stands for no limit. */
  static Expr count(long count) {
    return count == Long.MAX_VALUE ? token("XS_UNBOUNDED") : number(count);
  }

  /** A finite number, exactly, and as a double even where it is a float's. */
  static Expr floating(double value) {
    return token(Double.toHexString(value));
  }

  static Expr bits(long bits) {
    return token("0x" + Long.toHexString(bits) + "U");
  }

  static Optional<Expr> bitsIfAny(long bits) {
    return bits == 0 ? Optional.empty() : Optional.of(bits(bits));
  }

  static Expr text(String text) {
    return new Text(Quoting.string(text));
  }

  /** The name of a declaration, which the table loop compares in place. */
  static Expr paddedName(Name name) {
    return new Fields()
        .set("ns", text(name.namespace()))
        .set("local", new Padded(Quoting.string(name.local())))
        .braces();
  }

  static Expr name(Name name) {
    return new Fields().set("ns", text(name.namespace())).set("local", text(name.local())).braces();
  }

  /** The runtime's constant for a Java one, such as XS_FIELD_TEXT. */
  static Expr constant(String prefix, Enum<?> value) {
    return token(prefix + value.name());
  }

  /** Builds an initializer that leaves out what is zero. */
  final class Fields {
    private final List<Member> members = new ArrayList<>();

    Fields set(String name, Expr value) {
      members.add(new Member(name, value));
      return this;
    }

    Fields set(String name, Optional<? extends Expr> value) {
      return value.isPresent() ? set(name, value.get()) : this;
    }

    Fields set(String name, long value) {
      return value == 0 ? this : set(name, number(value));
    }

    Fields set(String name, boolean value) {
      return value ? set(name, token("true")) : this;
    }

    Fields source(Location location) {
      return set("source", Quoting.source(location).map(source -> token(Quoting.string(source))));
    }

    Expr braces() {
      return new Braces(List.copyOf(members));
    }
  }
}
