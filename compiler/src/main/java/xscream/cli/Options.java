package xscream.cli;

import static xscream.cli.InputFiles.readable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;
import xscream.Request;
import xscream.binding.Spelling;
import xscream.plan.Mode;
import xscream.schema.UsageException;
import xscream.schema.XsdVersion;

/** The options, their help, and the rules for combining them. */
@CommandLine.Command(
    name = "xscream-compile",
    sortOptions = false,
    usageHelpWidth = 100,
    customSynopsis = {
      "xscream-compile SCHEMA.xsd... -o DIR [options]",
      "       xscream-compile SCHEMA.xsd... --try FILE.xml [options]",
      "       xscream-compile SCHEMA.xsd... --compare FILE.xml [options]",
      "       xscream-compile SCHEMA.xsd... --image FILE [options]",
      "       xscream-compile --any -o DIR [options]",
      "       xscream-compile --runtime -o DIR",
      "       xscream-compile --batch FILE"
    },
    description = "%nCompiles XML Schema into C that parses, validates and fills structs.%n",
    footer = {
      "%nBuild the output with: cc -O2 DIR/*.c -lm -pthread",
      "%nEnvironment:",
      "  CC                     The C compiler for --try and --compare (default: cc).",
      "  NO_COLOR               If set, errors have no colour.",
      "  XSCREAM_JAVA_OPTIONS   Options for the JVM, such as -Xmx8g.",
      "%nExit status: 0 done, 1 bad schema or invalid document, 2 usage or I/O."
    })
final class Options {
  static final Path STANDARD_INPUT = Path.of("-");

  private static final int MAX_DIRECT_FILES = 100;

  /** The values of --mode, for shell completion. */
  static final class Modes implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Stream.of(Mode.values()).map(Options::spelling).iterator();
    }
  }

  /** The values of --xsd, for shell completion. */
  static final class Versions implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Stream.of(XsdVersion.values()).map(XsdVersion::number).iterator();
    }
  }

  @Parameters(
      paramLabel = "SCHEMA.xsd",
      description = "The schemas, or WSDL files; they load what they import.")
  List<Path> schemas = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      description = "Write the parser into this directory.")
  @Nullable Path output;

  @Option(
      names = "--try",
      paramLabel = "FILE.xml",
      description = "Generate, build and run in one step; print the data as JSON.")
  @Nullable Path trial;

  @Option(
      names = "--compare",
      paramLabel = "FILE.xml",
      description = "Show the three modes side by side: speed, memory, code size.")
  @Nullable Path comparison;

  @Option(
      names = "--image",
      paramLabel = "FILE",
      description = "Write the schema as data, for loading at run time.")
  @Nullable Path image;

  @Option(names = "--any", description = "Use no schema: check well-formedness and namespaces.")
  boolean any;

  @Option(
      names = "--mode",
      paramLabel = "MODE",
      completionCandidates = Modes.class,
      description =
          "Yield typed structs (objects, the default), events (sax) or only a verdict (noapi).")
  Mode mode = Mode.OBJECTS;

  @Option(names = "--main", description = "Also write the checker program.")
  boolean main;

  @Option(names = "--cpp", description = "Also write NAME.hpp and xscream.hpp, for C++17.")
  boolean cpp;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "Prefix of files and symbols (default: from the first schema's file name).")
  @Nullable String name;

  @Option(
      names = "--prefix",
      paramLabel = "NAMESPACE=PREFIX",
      description = "Give one namespace's symbols a prefix of their own. Repeatable.")
  List<String> prefixes = new ArrayList<>();

  @Option(
      names = "--root",
      paramLabel = "QNAME",
      description = "Allow only this root, and drop what it cannot reach. Repeatable.")
  List<String> roots = new ArrayList<>();

  @Option(
      names = "--catalog",
      paramLabel = "FILE",
      description = "An OASIS catalog for imports by URL; the network is never used. Repeatable.")
  List<Path> catalogs = new ArrayList<>();

  @Option(
      names = "--xsd",
      paramLabel = "VERSION",
      completionCandidates = Versions.class,
      description = "1.0 or 1.1 (default: 1.0, unless the schema uses the syntax of 1.1).")
  @Nullable XsdVersion xsd;

  @Option(names = "--parallel", description = "Include the multi-core split.")
  boolean parallel;

  @Option(
      names = "--profile",
      paramLabel = "FILE.xml",
      description =
          "Spend the budget of direct code where this sample spends its bytes. Repeatable.")
  List<Path> profiles = new ArrayList<>();

  @Option(names = "--no-direct", description = "Write tables only: the smallest output.")
  boolean noDirect;

  @Option(names = "--names", paramLabel = "FILE", description = "Override generated names.")
  @Nullable Path names;

  @Option(
      names = "--unicode-names",
      description = "Keep letters outside ASCII in generated names, as UTF-8.")
  boolean unicodeNames;

  @Option(
      names = "--no-runtime",
      description = "Leave out the runtime, for programs with several parsers.")
  boolean noRuntime;

  @Option(
      names = "--depfile",
      paramLabel = "FILE",
      description = "List every file that was read, as a rule for Make, Ninja or Meson.")
  @Nullable Path depfile;

  @Option(
      names = "--stamp",
      paramLabel = "FILE",
      description = "Write this file on every run, and make it the target of that rule.")
  @Nullable Path stamp;

  @Option(
      names = "--direct-files",
      paramLabel = "N",
      description = "Write exactly N files of direct code, for builds that list their files.")
  @Nullable Integer directFiles;

  @Option(names = "--runtime", description = "Write only the runtime.")
  boolean runtime;

  @Option(
      names = "--batch",
      paramLabel = "FILE",
      description =
          "Run each line of FILE (- is standard input) as tab-separated arguments, and print LINE<TAB>STATUS for it.")
  @Nullable Path batch;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  /**
   * Reads an argument list.
   *
   * @throws IOException if a file that it names as input cannot be read
   */
  static Action parse(List<String> arguments) throws IOException {
    var options = new Options();
    CommandLine line =
        new CommandLine(options)
            .setExpandAtFiles(false)
            .registerConverter(Mode.class, Options::parseMode)
            .registerConverter(XsdVersion.class, Options::parseVersion);
    try {
      ParseResult given = line.parseArgs(arguments.toArray(String[]::new));
      return options.help
          ? new Action.Print(line.setSeparator(" ").getUsageMessage(CommandLine.Help.Ansi.OFF))
          : options.action(given);
    } catch (ParameterException e) {
      throw misuse(e.getMessage() + suggestion(e));
    }
  }

  static String spelling(Mode mode) {
    return mode.name().toLowerCase(Locale.ROOT);
  }

  private static Mode parseMode(String text) {
    return Stream.of(Mode.values())
        .filter(mode -> spelling(mode).equals(text))
        .findFirst()
        .orElseThrow(() -> new TypeConversionException(text + " is not objects, sax or noapi"));
  }

  private static XsdVersion parseVersion(String text) {
    return Stream.of(XsdVersion.values())
        .filter(each -> each.number().equals(text))
        .findFirst()
        .orElseThrow(() -> new TypeConversionException(text + " is not 1.0 or 1.1"));
  }

  private static String suggestion(ParameterException failure) {
    return failure instanceof UnmatchedArgumentException e && !e.getSuggestions().isEmpty()
        ? "; did you mean " + String.join(" or ", e.getSuggestions()) + "?"
        : "";
  }

  private Action action(ParseResult given) throws IOException {
    if (version) {
      String number = Options.class.getPackage().getImplementationVersion();
      return new Action.Print(
          "xscream-compile " + Objects.requireNonNullElse(number, "(unpackaged)") + "\n");
    }
    if (batch != null) {
      allowOnly(given, "--batch");
      return new Action.Batch(readableOrStandardInput(batch));
    }
    if (runtime) {
      allowOnly(given, "--runtime", "--output");
      return new Action.WriteRuntime(directory("--runtime needs -o DIR"));
    }
    if (any == !schemas.isEmpty()) {
      throw misuse(any ? "--any takes no schema" : "name a schema, or give --any");
    }
    if (any) {
      forbid(given, "--any", "--prefix", "--root", "--catalog", "--names", "--xsd");
    }
    var buildFiles = new BuildFiles(Optional.ofNullable(depfile), Optional.ofNullable(stamp));
    if (image != null) {
      forbidOthers(
          given, "--image", "--any", "--root", "--catalog", "--xsd", "--depfile", "--stamp");
      return new Action.WriteImage(request(mode, false), image, buildFiles);
    }
    if (trial != null) {
      forbid(given, "--try", "--output", "--compare", "--no-runtime", "--depfile", "--stamp");
      return new Action.Try(request(mode, true), readableOrStandardInput(trial));
    }
    if (comparison != null) {
      forbid(given, "--compare", "--output", "--mode", "--no-runtime", "--depfile", "--stamp");
      return compare(comparison);
    }
    Path directory = directory("say what to do: -o DIR, --try FILE.xml or --compare FILE.xml");
    return new Action.Generate(request(mode, main), directory, buildFiles);
  }

  private Action compare(Path document) throws IOException {
    if (!Files.isRegularFile(readable(document))) {
      throw misuse("--compare reads its document many times, so it must be a regular file");
    }
    var requests = new ArrayList<Request>();
    for (Mode each : Mode.values()) {
      requests.add(request(each, true));
    }
    return new Action.Compare(List.copyOf(requests), document);
  }

  private Path directory(String complaint) {
    if (output == null || output.toString().isEmpty()) {
      throw misuse(complaint);
    }
    return output;
  }

  private Request request(Mode wanted, boolean checker) throws IOException {
    for (List<Path> files : List.of(schemas, catalogs, profiles)) {
      for (Path file : files) {
        readable(file);
      }
    }
    return new Request(
        List.copyOf(schemas),
        List.copyOf(catalogs),
        Optional.ofNullable(xsd),
        wanted,
        parserName(),
        prefixesByNamespace(),
        List.copyOf(roots),
        List.copyOf(profiles),
        names == null ? Optional.empty() : Optional.of(readable(names)),
        unicodeNames ? Spelling.UNICODE : Spelling.ASCII,
        !noDirect,
        directFileCount(),
        parallel,
        cpp,
        checker,
        !noRuntime);
  }

  private OptionalInt directFileCount() {
    if (directFiles != null && (directFiles < 1 || directFiles > MAX_DIRECT_FILES)) {
      throw misuse("--direct-files takes a number from 1 to " + MAX_DIRECT_FILES);
    }
    return directFiles == null ? OptionalInt.empty() : OptionalInt.of(directFiles);
  }

  private String parserName() {
    if (name != null) {
      return Identifiers.checkedName(name);
    }
    return any ? "any" : Identifiers.nameFor(schemas.get(0));
  }

  private Map<String, String> prefixesByNamespace() {
    var result = new TreeMap<String, String>();
    for (String pair : prefixes) {
      int split = pair.lastIndexOf('='); // A namespace may hold one too.
      if (split < 0) {
        throw misuse("--prefix takes NAMESPACE=PREFIX, but got '" + pair + "'");
      }
      String namespace = pair.substring(0, split);
      String prefix = Identifiers.checkedPrefix(pair.substring(split + 1));
      if (!result.computeIfAbsent(namespace, unused -> prefix).equals(prefix)) {
        throw misuse("--prefix gives the namespace '" + namespace + "' two prefixes");
      }
    }
    return Collections.unmodifiableMap(result);
  }

  private static void allowOnly(ParseResult given, String option, String... others) {
    if (!given.matchedPositionals().isEmpty()) {
      throw misuse(option + " takes no schema");
    }
    forbidOthers(given, option, others);
  }

  private static void forbidOthers(ParseResult given, String option, String... others) {
    String[] rest =
        given.matchedOptions().stream()
            .map(OptionSpec::longestName)
            .filter(each -> !each.equals(option) && !List.of(others).contains(each))
            .toArray(String[]::new);
    forbid(given, option, rest);
  }

  private static void forbid(ParseResult given, String option, String... others) {
    for (String other : others) {
      if (given.hasMatchedOption(other)) {
        String usual = given.matchedOption(other).shortestName();
        throw misuse(option + " cannot be combined with " + usual);
      }
    }
  }

  private static Path readableOrStandardInput(Path file) throws IOException {
    return file.equals(STANDARD_INPUT) ? file : readable(file);
  }

  private static UsageException misuse(String problem) {
    return new UsageException(problem + "\nSee xscream-compile --help.");
  }
}
