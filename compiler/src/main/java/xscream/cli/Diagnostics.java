package xscream.cli;

import xscream.schema.SchemaException.Problem;

/** Shows errors and warnings as a C compiler does, in colour where that is welcome. */
record Diagnostics(Host host) {
  private static final String BOLD = "1";
  private static final String RED = "1;31";
  private static final String GREEN = "1;32";
  private static final String MAGENTA = "1;35";

  /** An error that has no place in a file. */
  void error(String message) {
    headline("xscream-compile", paint(RED, "error:"), message);
  }

  void error(Problem problem) {
    show(problem, paint(RED, "error:"));
  }

  void warning(Problem problem) {
    show(problem, paint(MAGENTA, "warning:"));
  }

  private void show(Problem problem, String label) {
    headline(problem.location().toString(), label, problem.message());
    Excerpt.at(problem.location()).ifPresent(excerpt -> quote(problem.location().line(), excerpt));
  }

  private void headline(String place, String label, String message) {
    host.err().println(paint(BOLD, place + ":") + " " + label + " " + message);
  }

  private void quote(int line, Excerpt excerpt) {
    String number = Integer.toString(line);
    String margin = " ".repeat(Math.max(5, number.length()));
    host.err().println(margin.substring(number.length()) + number + " | " + excerpt.text());
    host.err().println(margin + " | " + " ".repeat(excerpt.indent()) + paint(GREEN, "^"));
  }

  private String paint(String style, String text) {
    boolean colours =
        host.terminal()
            && host.variable("NO_COLOR").isEmpty()
            && !host.variable("TERM").equals("dumb");
    return colours ? "\033[" + style + "m" + text + "\033[0m" : text;
  }
}
