package xscream;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import xscream.binding.Binding;
import xscream.binding.Overrides;
import xscream.binding.Scope;
import xscream.binding.Symbols;
import xscream.binding.TestWarnings;
import xscream.emit.Emitter;
import xscream.emit.RuntimeFiles;
import xscream.image.Image;
import xscream.plan.DirectPlan;
import xscream.plan.Plan;
import xscream.plan.Profile;
import xscream.schema.Name;
import xscream.schema.NearNames;
import xscream.schema.Schema;
import xscream.schema.SchemaException.Problem;
import xscream.schema.UsageException;
import xscream.tables.SchemaTables;
import xscream.xsd.SchemaReader;

/** The whole pipeline, from schema documents to the text of each generated file. */
public final class Compiler {
  private Compiler() {}

  /** The files of a parser, and those from which they were made. */
  public static Output compile(Request request, Consumer<Problem> warnings) throws IOException {
    Binding binding = bind(request, warnings);
    DirectPlan direct =
        request.direct()
            ? DirectPlan.of(
                binding, request.mode(), Profile.of(binding.scope(), request.profiles()))
            : DirectPlan.none(binding, request.mode());
    Plan plan = new Plan(request.mode(), binding, direct, request.parallel());
    Emitter emitter = new Emitter(plan, request.schemas());

    SortedMap<String, String> files = emitter.parser(request.directFiles(), request.cpp());
    if (request.cpp()) {
      files.putAll(RuntimeFiles.cpp());
    }
    if (request.main() || request.runtime()) {
      files.putAll(runtimeOf(request, !plan.tables().tests().isEmpty()));
    }
    if (request.main()) {
      files.putAll(emitter.checker());
    }
    return new Output(files, inputs(request, binding.schema()));
  }

  /**
   * The same schema as data. Of the request it takes only what chooses the schema and its roots.
   */
  public static ImageOutput image(Request request, Consumer<Problem> warnings) throws IOException {
    Binding binding = bind(request, warnings);
    return new ImageOutput(
        ByteBuffer.wrap(Image.of(SchemaTables.of(binding))), inputs(request, binding.schema()));
  }

  /** The whole runtime, which all parsers can share, by file name. */
  public static SortedMap<String, String> runtime() throws IOException {
    RuntimeFiles runtime = new RuntimeFiles();
    SortedMap<String, String> files = runtime.library();
    files.putAll(runtime.split());
    files.putAll(runtime.evaluator());
    files.putAll(runtime.extras());
    return files;
  }

  private static Binding bind(Request request, Consumer<Problem> warnings) throws IOException {
    Schema schema =
        SchemaReader.read(request.schemas(), request.catalogs(), request.version(), warnings);
    checkPrefixes(request, schema);
    Scope scope = new Scope(schema, request.roots());
    Overrides overrides =
        request.names().isPresent() ? Overrides.read(request.names().get()) : Overrides.none();
    Binding binding =
        Binding.of(
            scope,
            new Symbols.Naming(request.name(), request.prefixes(), overrides, request.spelling()));
    TestWarnings.report(binding, warnings);
    return binding;
  }

  private static SortedMap<String, String> runtimeOf(Request request, boolean hasTests)
      throws IOException {
    RuntimeFiles runtime = new RuntimeFiles();
    SortedMap<String, String> files = request.runtime() ? runtime.library() : new TreeMap<>();
    if (request.runtime() && request.parallel()) {
      files.putAll(runtime.split());
    }
    if (request.runtime() && hasTests) {
      files.putAll(runtime.evaluator());
    }
    if (request.main()) {
      files.putAll(runtime.checker());
    }
    return files;
  }

  private static void checkPrefixes(Request request, Schema schema) {
    for (String namespace : request.prefixes().keySet()) {
      SortedSet<String> known = schema.namespaces();
      if (!known.contains(namespace) && !namespace.equals(Name.XSD)) {
        throw new UsageException(
            "--prefix names the namespace '%s', but the schema has only '%s'%s"
                .formatted(
                    namespace, String.join("', '", known), NearNames.hint(namespace, known)));
      }
    }
  }

  private static List<Path> inputs(Request request, Schema schema) {
    return Stream.of(schema.documents(), request.profiles(), request.names().stream().toList())
        .flatMap(List::stream)
        .distinct()
        .toList();
  }
}
