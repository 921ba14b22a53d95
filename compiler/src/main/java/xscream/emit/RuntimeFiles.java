package xscream.emit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The C runtime as a generated directory has it: the public headers, and the rest joined into one
 * source for each purpose. Folders and includes decide what goes where, so no list names a file.
 */
public final class RuntimeFiles {
  private static final Pattern VERSION = Pattern.compile("#define XS_VERSION (\\d+)");
  private static final String PUBLIC = "include/";
  private static final String CPP_HEADER = "xscream.hpp";

  /** Generated code includes this one, and so does each source. */
  private static final String SHARED_HEADER = "xs_runtime.h";

  /** The checker's entry point includes this one. */
  private static final String CHECKER_HEADER = "xs_check.h";

  /** A source, and the folders that it is made of. */
  private record Unit(String name, String purpose, List<String> folders) {}

  private static final Unit BASE =
      new Unit(
          "xs_base.c",
          "Memory, SIMD, simple values and the lookup in tables.",
          List.of("base", "value", "schema"));

  /** It takes every folder that no other unit names. */
  private static final Unit READ =
      new Unit("xs_read.c", "The parser and its documents.", List.of());

  private static final Unit WRITE =
      new Unit(
          "xs_write.c",
          "The writers and the helpers for editing. A program that only reads can leave this out.",
          List.of("write", "edit"));
  private static final Unit SPLIT =
      new Unit("xs_parallel.c", "The multi-core split.", List.of("parallel"));
  private static final Unit XPATH =
      new Unit(
          "xs_xpath.c", "The evaluator of assertions and type alternatives.", List.of("xpath"));
  private static final Unit CHECKER =
      new Unit("xs_check.c", "The checker program.", List.of("checker"));

  /** Only --runtime writes these, each with the public header of its name. */
  private static final List<Unit> EXTRAS =
      List.of(
          new Unit("xs_image.c", "The loader of images.", List.of("image")),
          new Unit("xs_arrow.c", "Records as Arrow columns.", List.of("arrow")));

  /** It has no public header, and only the Python package uses it, so nothing writes it. */
  private static final Unit RANGES =
      new Unit("xs_range.c", "The split over machines.", List.of("range"));

  private static final List<Unit> UNITS =
      Stream.concat(Stream.of(BASE, READ, WRITE, SPLIT, XPATH, CHECKER, RANGES), EXTRAS.stream())
          .toList();

  private final SortedMap<String, String> sources;
  private final Amalgamation amalgamation;
  private final Set<String> shared;

  public RuntimeFiles() throws IOException {
    this.sources = RuntimeSources.all();
    this.amalgamation = new Amalgamation(sources.tailMap("src/"));
    this.shared = sharedHeaders();
  }

  /** What every parser needs, by file name. */
  public SortedMap<String, String> library() {
    SortedMap<String, String> files = join(List.of(BASE, READ, WRITE));
    files.putAll(publicHeaders(name -> !isExtra(name)));
    files.put(
        SHARED_HEADER,
        amalgamation.header(
            SHARED_HEADER, "Private: what the runtime's files and generated code share.", shared));
    return files;
  }

  /** What --parallel adds. */
  public SortedMap<String, String> split() {
    return join(List.of(SPLIT));
  }

  /** What a schema with assertions or alternatives adds. */
  public SortedMap<String, String> evaluator() {
    return join(List.of(XPATH));
  }

  /** What the checker program needs besides. */
  public SortedMap<String, String> checker() {
    SortedMap<String, String> files = join(List.of(CHECKER));
    files.put(
        CHECKER_HEADER,
        amalgamation.source(
            "Private: what main calls.",
            List.of(amalgamation.path(CHECKER_HEADER)),
            SHARED_HEADER,
            shared));
    return files;
  }

  /** What --cpp adds. */
  public static Map<String, String> cpp() throws IOException {
    return Map.of(CPP_HEADER, RuntimeSources.text(PUBLIC + CPP_HEADER));
  }

  /** What no generated parser needs. */
  public SortedMap<String, String> extras() {
    SortedMap<String, String> files = join(EXTRAS);
    files.putAll(publicHeaders(RuntimeFiles::isExtra));
    return files;
  }

  /** The number that xscream.h defines as XS_VERSION. */
  static int version() {
    try {
      Matcher definition = VERSION.matcher(RuntimeSources.text(PUBLIC + "xscream.h"));
      return Integer.parseInt(definition.results().findFirst().orElseThrow().group(1));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean isExtra(String header) {
    return EXTRAS.stream()
        .anyMatch(unit -> header.equals("xscream_" + unit.folders().get(0) + ".h"));
  }

  private SortedMap<String, String> publicHeaders(Predicate<String> wanted) {
    SortedMap<String, String> files = new TreeMap<>();
    sources.forEach(
        (path, text) -> {
          String name = Amalgamation.name(path);
          if (path.startsWith(PUBLIC) && name.endsWith(".h") && wanted.test(name)) {
            files.put(name, text);
          }
        });
    return files;
  }

  private SortedMap<String, String> join(List<Unit> units) {
    SortedMap<String, String> files = new TreeMap<>();
    for (Unit unit : units) {
      List<String> members = members(unit);
      if (!members.isEmpty()) {
        files.put(unit.name(), amalgamation.source(unit.purpose(), members, SHARED_HEADER, shared));
      }
    }
    return files;
  }

  private List<String> members(Unit unit) {
    return sources.keySet().stream()
        .filter(path -> path.endsWith(".c") && unitOf(path).equals(unit))
        .toList();
  }

  private static Unit unitOf(String path) {
    String folder = path.split("/", -1)[1];
    return UNITS.stream().filter(unit -> unit.folders().contains(folder)).findFirst().orElse(READ);
  }

  /** Those of generated code, and those of the parser that several units use. */
  private Set<String> sharedHeaders() {
    Set<String> found =
        new HashSet<>(amalgamation.headers(List.of(amalgamation.path(SHARED_HEADER))));
    Set<String> used = new HashSet<>();
    for (Unit unit : UNITS) {
      for (String header : amalgamation.headers(members(unit))) {
        if (!used.add(header) && List.of(BASE, READ).contains(unitOf(header))) {
          found.add(header);
        }
      }
    }
    return found;
  }
}
