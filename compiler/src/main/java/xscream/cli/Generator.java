package xscream.cli;

import java.io.IOException;
import java.util.SortedMap;
import java.util.function.Consumer;
import xscream.ImageOutput;
import xscream.Output;
import xscream.Request;
import xscream.schema.SchemaException.Problem;

/** The compiler as the command line sees it. */
record Generator(ParserFiles parser, ImageFile image, RuntimeFiles runtime) {
  /** Generates a parser. */
  interface ParserFiles {
    Output compile(Request request, Consumer<Problem> warnings) throws IOException;
  }

  /** Makes a schema's image. */
  interface ImageFile {
    ImageOutput compile(Request request, Consumer<Problem> warnings) throws IOException;
  }

  /** Gives the text of each file of the runtime, by name. */
  interface RuntimeFiles {
    SortedMap<String, String> files() throws IOException;
  }
}
