package xscream.cli;

import java.io.IOException;
import java.util.SortedMap;
import xscream.Request;

/** The compiler as the command line sees it. Both parts give the text of each file by its name. */
record Generator(ParserFiles parser, RuntimeFiles runtime) {
  /** Generates a parser. */
  interface ParserFiles {
    SortedMap<String, String> files(Request request) throws IOException;
  }

  /** Gives the whole runtime. */
  interface RuntimeFiles {
    SortedMap<String, String> files() throws IOException;
  }
}
