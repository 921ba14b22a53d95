package xscream.schema;

/** A version of XML Schema. */
public enum XsdVersion {
  V1_0("1.0"),
  V1_1("1.1");

  private final String number;

  XsdVersion(String number) {
    this.number = number;
  }

  /** As the specification and the command line spell it. */
  public String number() {
    return number;
  }
}
