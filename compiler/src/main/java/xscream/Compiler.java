package xscream;

import java.io.IOException;
import java.util.SortedMap;
import xscream.binding.Binding;
import xscream.binding.Overrides;
import xscream.binding.Scope;
import xscream.binding.Symbols;
import xscream.emit.Emitter;
import xscream.emit.RuntimeFiles;
import xscream.plan.DirectPlan;
import xscream.plan.Plan;
import xscream.plan.Profile;
import xscream.schema.Schema;
import xscream.xsd.SchemaReader;

/** The whole pipeline, from schema documents to the text of each generated file. */
public final class Compiler {
  private Compiler() {}

  /** The files of a parser, by name. Warnings about the schema go to standard error. */
  public static SortedMap<String, String> compile(Request request) throws IOException {
    Schema schema = SchemaReader.read(request.schemas(), request.catalogs(), System.err::println);
    Scope scope = new Scope(schema, request.roots());
    Overrides overrides =
        request.names().isPresent() ? Overrides.read(request.names().get()) : Overrides.none();
    Binding binding =
        Binding.of(scope, new Symbols.Naming(request.name(), request.prefixes(), overrides));
    DirectPlan direct =
        request.direct()
            ? DirectPlan.of(binding, request.mode(), Profile.of(scope, request.profiles()))
            : DirectPlan.none(binding, request.mode());
    Emitter emitter =
        new Emitter(
            new Plan(request.mode(), binding, direct, request.parallel()), request.schemas());

    SortedMap<String, String> files = emitter.parser();
    if (request.main()) {
      files.putAll(emitter.checker());
      files.putAll(RuntimeFiles.checker());
    }
    if (request.runtime()) {
      files.putAll(request.parallel() ? runtime() : RuntimeFiles.library());
    }
    return files;
  }

  /** The runtime that all parsers share, by file name. */
  public static SortedMap<String, String> runtime() throws IOException {
    SortedMap<String, String> files = RuntimeFiles.library();
    files.putAll(RuntimeFiles.split());
    return files;
  }
}
