package xscream.cli;

/** How a command ended. The compiler and the checker use the same codes. */
enum Status {
  DONE(0),
  /** A bad schema, or an invalid document. */
  INVALID(1),
  /** Bad usage, failed I/O, or anything else that says nothing about the input. */
  TROUBLE(2);

  private final int code;

  Status(int code) {
    this.code = code;
  }

  int code() {
    return code;
  }
}
