package xscream.emit;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import xscream.binding.Binding;
import xscream.binding.Representation;
import xscream.plan.Mode;
import xscream.plan.Plan;
import xscream.plan.Routine;
import xscream.schema.SimpleType;
import xscream.schema.TypeId;

/** Writes a plan as C. */
public final class Emitter {
  /** Direct code is cut into files of about this many steps, which build in parallel. */
  private static final int STEPS_PER_FILE = 200;

  private static final Templates HEADER = new Templates("header");
  private static final Templates CPP_HEADER = new Templates("cpp_header");
  private static final Templates TABLES = new Templates("tables");
  private static final Templates PRIVATE_HEADER = new Templates("private_header");
  private static final Templates DIRECT = new Templates("direct");
  private static final Templates MAIN = new Templates("main");

  private final Plan plan;
  private final Banner banner;

  record TablesFile(
      Banner banner,
      List<Table.Model> tables,
      List<String> schema,
      List<EnumerationName> enumerations) {}

  record EnumerationName(String function, String reader, String type, Expr simple) {}

  record PrivateHeader(Banner banner, List<Table.Model> tables, List<String> routines) {}

  /**
   * Readers are forced inline only in a parser of one file, since that multiplies the C compiler's
   * work.
   */
  record DirectFile(
      Banner banner,
      boolean builds,
      boolean emits,
      boolean inline,
      List<RowNames.Constant> constants,
      List<Readers.Reader> values,
      List<AttributeReaders.Reader> attributes,
      List<RoutineCode.Model> routines) {}

  /** The schemas are those that the user named. */
  public Emitter(Plan plan, List<Path> schemas) {
    this.plan = plan;
    this.banner =
        new Banner(
            plan.binding().symbols().name(),
            schemas.stream()
                .map(path -> Quoting.comment(String.valueOf(path.getFileName())))
                .toList(),
            plan.mode().name().toLowerCase(Locale.ROOT),
            RuntimeFiles.version());
  }

  /** Compiles the templates that every parser needs. Any thread may, at any time. */
  public static void loadTemplates() {
    List.of(DIRECT, HEADER, PRIVATE_HEADER, TABLES).forEach(Templates::load);
  }

  /** The header, the tables and the direct code, by file name; and the header for C++ if asked. */
  public SortedMap<String, String> parser(OptionalInt directFiles, boolean cpp) {
    Binding binding = plan.binding();
    String name = banner.name();
    Ctypes ctypes = new Ctypes(binding);
    Tables tables = new Tables(plan.tables(), name);
    ValueRows values = new ValueRows(tables);
    PatternRows patterns = new PatternRows(tables);
    SchemaRows rows = new SchemaRows(plan, ctypes, tables, values, patterns);
    Map<TypeId, String> routines = new LinkedHashMap<>();
    plan.direct()
        .routines()
        .forEach(
            routine ->
                routines.put(
                    routine.type().id(), binding.symbols().derived(routine.type(), "read")));
    List<String> schema = rows.fill(routines).members();

    SortedMap<String, String> files = new TreeMap<>();
    List<List<Routine>> natural = split(plan.direct().routines());
    List<List<Routine>> parts = regroup(natural, directFiles.orElse(natural.size()));
    for (int i = 0; i < parts.size(); i++) {
      Context context =
          new Context(
              plan,
              ctypes,
              tables,
              values,
              patterns,
              rows,
              routines,
              new HashMap<>(),
              new RowNames());
      files.put(
          name + "_direct" + (i == 0 ? "" : "_" + (i + 1)) + ".c",
          DIRECT.render(directFile(context, parts.get(i), natural.size() == 1)));
    }
    List<Table.Model> filled = tables.models();
    Header.Model header = new Header(plan, ctypes).model(banner, tables);
    files.put(name + ".h", HEADER.render(header));
    if (cpp) {
      files.put(
          name + ".hpp", CPP_HEADER.render(new CppHeader(plan, ctypes, tables).model(header)));
    }
    files.put(
        name + "_tables.h",
        PRIVATE_HEADER.render(
            new PrivateHeader(
                banner,
                filled.stream().filter(Table.Model::shared).toList(),
                List.copyOf(routines.values()))));
    files.put(
        name + "_tables.c",
        TABLES.render(new TablesFile(banner, filled, schema, enumerationNames(tables))));
    return files;
  }

  /** The checker's entry point, by file name. */
  public SortedMap<String, String> checker() {
    return new TreeMap<>(Map.of(banner.name() + "_main.c", MAIN.render(banner)));
  }

  private static List<List<Routine>> split(List<Routine> routines) {
    List<List<Routine>> parts = new ArrayList<>();
    int steps = STEPS_PER_FILE;
    for (Routine routine : routines) {
      if (steps >= STEPS_PER_FILE) {
        parts.add(new ArrayList<>());
        steps = 0;
      }
      parts.get(parts.size() - 1).add(routine);
      steps += routine.rests().size();
    }
    return parts;
  }

  /** Deals the parts out to a fixed number of files, of which some may stay empty. */
  private static List<List<Routine>> regroup(List<List<Routine>> parts, int count) {
    List<List<Routine>> files = new ArrayList<>();
    for (int file = 0; file < count; file++) {
      files.add(new ArrayList<>());
      for (int part = file; part < parts.size(); part += count) {
        files.get(file).addAll(parts.get(part));
      }
    }
    return files;
  }

  private DirectFile directFile(Context context, List<Routine> routines, boolean inline) {
    Readers values = new Readers(context);
    AttributeReaders attributes = new AttributeReaders(context, values);
    List<RoutineCode.Model> code =
        routines.stream()
            .map(routine -> new RoutineCode(context, values, attributes, routine).model())
            .toList();
    return new DirectFile(
        banner,
        plan.mode() == Mode.OBJECTS,
        plan.mode() == Mode.SAX,
        inline,
        context.rowNames().all(),
        values.all(),
        attributes.all(),
        code);
  }

  private List<EnumerationName> enumerationNames(Tables tables) {
    Binding binding = plan.binding();
    List<EnumerationName> names = new ArrayList<>();
    for (SimpleType type : binding.scope().simpleTypes()) {
      if (plan.mode() != Mode.NOAPI
          && binding.forms().of(type.id()) instanceof Representation.Enumeration form
          && form.owner().equals(type.id())) {
        names.add(
            new EnumerationName(
                binding.symbols().enumeration(form).function(),
                binding.symbols().reader(form),
                binding.symbols().type(type.id()),
                tables.simple(type.id())));
      }
    }
    return names;
  }
}
