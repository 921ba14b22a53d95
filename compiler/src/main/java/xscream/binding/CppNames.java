package xscream.binding;

import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import xscream.schema.Element;

/** The names of C++, in which a symbol's prefix becomes its namespace. */
public final class CppNames {
  /** What system headers and xscream.hpp declare globally, where no namespace can stand too. */
  private static final Set<String> GLOBALS =
      Set.of(
          """
          abort abs accept access acct alarm basename begin bind clock clone close connect div dup
          end error exit exp floor fork free gamma index kill link listen log main nan nice open
          pause pipe posix pow raise rand random read remainder remove rename revoke rewind round
          select send shutdown sin sleep socket stat std sync system tan tee times timezone tm
          truncate wait write
          """
              .split("\\s+"));

  private final Symbols symbols;

  /** A name in a namespace. */
  public record Qualified(String namespace, String local) implements Comparable<Qualified> {
    @Override
    public int compareTo(Qualified other) {
      return Comparator.comparing(Qualified::namespace)
          .thenComparing(Qualified::local)
          .compare(this, other);
    }
  }

  public CppNames(Symbols symbols) {
    this.symbols = symbols;
  }

  public static String namespace(String prefix) {
    return Namer.isReserved(prefix) || GLOBALS.contains(prefix) ? prefix + "_" : prefix;
  }

  public static boolean mayBeMacro(String name) {
    return Namer.isReserved(name) || name.chars().noneMatch(Character::isLowerCase);
  }

  /** Empty for a type to which a names file has given a name of another form. */
  public Optional<Qualified> ofType(String symbol) {
    return symbols
        .prefixes()
        .filter(prefix -> symbol.startsWith(prefix + "_"))
        .max(Comparator.comparing(String::length))
        .map(prefix -> new Qualified(namespace(prefix), symbol.substring(prefix.length() + 1)))
        .filter(name -> startsLikeType(name.local()));
  }

  public Qualified ofElement(Element element) {
    return new Qualified(
        namespace(symbols.prefixOf(element.origin().namespace())),
        symbols.spelling().type(element.origin().path()));
  }

  private static boolean startsLikeType(String name) {
    return name.codePoints()
        .limit(1)
        .anyMatch(first -> Character.isLetter(first) && (first < 'a' || first > 'z'));
  }
}
