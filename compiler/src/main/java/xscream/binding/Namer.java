package xscream.binding;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import xscream.schema.Location;
import xscream.schema.SchemaException;

/** Hands out the identifiers of one C scope, each once. */
final class Namer {
  private static final Set<String> RESERVED = readReserved();
  private static final Pattern RESERVED_FORM = Pattern.compile("xs_.*|(u?int|char)\\w*_t");

  private final Overrides overrides;
  private final String qualifier;
  private final Set<String> taken = new HashSet<>();
  private final Map<String, Location> overridden = new HashMap<>();

  /** The qualifier is what a names file writes before the names of this scope. */
  Namer(Overrides overrides, String qualifier) {
    this.overrides = overrides;
    this.qualifier = qualifier;
  }

  /**
   * Gives the first free name among the wanted one and that with each suffix. Past those the suffix
   * is a hash of the identity, so it does not depend on what else the schema holds.
   */
  String claim(String wanted, String identity, String... suffixes) {
    String name = isReserved(wanted) ? unreserved(wanted) : wanted;
    if (overridden.containsKey(name)) {
      throw new SchemaException(overridden.get(name), name + " is already a generated name");
    }
    Stream<String> hashes =
        IntStream.iterate(identity.hashCode(), hash -> hash + 1)
            .mapToObj(hash -> String.format(Locale.ROOT, "%04x", hash & 0xFFFFF));
    for (var suffix = Stream.concat(Stream.of(suffixes), hashes).iterator();
        taken.contains(name) || isReserved(name); ) {
      name = (wanted.startsWith("xs_") ? "x" : "") + wanted + "_" + suffix.next();
    }
    taken.add(name);
    return overrides.take(qualifier + name).map(this::override).orElse(name);
  }

  /** The same for the name of a helper, which gives way to one that a names file has chosen. */
  String claimUnlessChosen(String wanted, String identity) {
    return overridden.containsKey(wanted)
        ? claimUnlessChosen(wanted + "_", identity)
        : claim(wanted, identity);
  }

  /** Takes a name that the runtime's layout fixes. */
  void reserve(String name) {
    taken.add(name);
  }

  boolean isFree(String name) {
    return !taken.contains(name);
  }

  private String override(Overrides.Entry entry) {
    if (isReserved(entry.name()) || !taken.add(entry.name())) {
      throw new SchemaException(
          entry.location(),
          entry.name() + " is reserved in C or C++, or is already a generated name");
    }
    overridden.put(entry.name(), entry.location());
    return entry.name();
  }

  private static String unreserved(String name) {
    return name.startsWith("xs_") ? "x" + name : name + "_";
  }

  static boolean isReserved(String name) {
    return RESERVED.contains(name) || RESERVED_FORM.matcher(name).matches();
  }

  private static Set<String> readReserved() {
    try (InputStream in = Objects.requireNonNull(Namer.class.getResourceAsStream("reserved.txt"))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> !line.startsWith("#"))
          .flatMap(line -> Stream.of(line.split(" ")))
          .collect(Collectors.toUnmodifiableSet());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
