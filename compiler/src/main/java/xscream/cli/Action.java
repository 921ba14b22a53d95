package xscream.cli;

import java.nio.file.Path;
import java.util.List;
import xscream.Request;

/** What a well-formed argument list asks for. */
sealed interface Action {
  /** {@code -o DIR}. */
  record Generate(Request request, Path directory, BuildFiles buildFiles) implements Action {}

  /** {@code --image FILE}. */
  record WriteImage(Request request, Path file, BuildFiles buildFiles) implements Action {}

  /** {@code --runtime -o DIR}. */
  record WriteRuntime(Path directory) implements Action {}

  /** {@code --try FILE}. */
  record Try(Request request, Path document) implements Action {}

  /** {@code --compare FILE}, with one request for each mode. */
  record Compare(List<Request> requests, Path document) implements Action {}

  /** {@code --batch FILE}. */
  record Batch(Path file) implements Action {}

  /** {@code --help} and {@code --version}. */
  record Print(String text) implements Action {}
}
