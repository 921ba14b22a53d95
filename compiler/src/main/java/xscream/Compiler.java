package xscream;

import java.io.IOException;
import java.util.SortedMap;
import xscream.emit.RuntimeFiles;

/** The whole pipeline, from schema documents to the text of each generated file. */
public final class Compiler {
  private Compiler() {}

  /** The files of a parser, by name. */
  public static SortedMap<String, String> compile(Request request) throws IOException {
    return runtime();
  }

  /** The runtime that all parsers share, by file name. */
  public static SortedMap<String, String> runtime() throws IOException {
    return RuntimeFiles.read();
  }
}
