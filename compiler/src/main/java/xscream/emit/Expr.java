package xscream.emit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import xscream.schema.Name;

/**
 * A constant expression of C. A large schema has millions, so each is kept as its text, which is
 * quick to compare and to print.
 */
sealed interface Expr {
  String text();

  /** Any but an address. */
  record Token(String text) implements Expr {}

  /** The address of an object, such as a row of a table. */
  record Address(String object) implements Expr {
    @Override
    public String text() {
      return "&" + object;
    }
  }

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

  static Expr literal(String text) {
    return token(Quoting.string(text));
  }

  /** An xs_string. */
  static Expr string(String text) {
    return token("XS_TEXT(" + Quoting.string(text) + ")");
  }

  /** The name of a declaration, which the table loop reads in place, and past its end. */
  static Expr paddedName(Name name) {
    return new Fields()
        .set("ns", string(name.namespace()))
        .set("local", token("XS_PADDED(" + Quoting.string(name.local()) + ")"))
        .braces();
  }

  static Expr name(Name name) {
    return new Fields()
        .set("ns", string(name.namespace()))
        .set("local", string(name.local()))
        .braces();
  }

  static Expr size(String type) {
    return token("sizeof(" + type + ")");
  }

  static Expr offset(String type, String member) {
    return token("offsetof(" + type + ", " + member + ")");
  }

  /** For where zero means "none". */
  static Expr offsetPlusOne(String type, String member) {
    return token("1 + " + offset(type, member).text());
  }

  /** The runtime's constant for a Java one, such as XS_FIELD_TEXT. */
  static Expr constant(String prefix, Enum<?> value) {
    return token(prefix + value.name());
  }

  /** Builds a designated initializer that leaves out what is zero. */
  final class Fields {
    private final List<String> members = new ArrayList<>();

    Fields set(String name, Expr value) {
      members.add("." + name + " = " + value.text());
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

    List<String> members() {
      return List.copyOf(members);
    }

    Expr braces() {
      return token(members.isEmpty() ? "{0}" : "{" + String.join(", ", members) + "}");
    }
  }
}
