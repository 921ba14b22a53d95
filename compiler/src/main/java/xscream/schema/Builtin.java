package xscream.schema;

/** The atomic types that XML Schema defines, each after its base. */
public enum Builtin {
  ANY_SIMPLE_TYPE("anySimpleType", ""),
  STRING("string", ""),
  NORMALIZED_STRING("normalizedString", "STRING"),
  TOKEN("token", "NORMALIZED_STRING"),
  LANGUAGE("language", "TOKEN"),
  NMTOKEN("NMTOKEN", "TOKEN"),
  NAME("Name", "TOKEN"),
  NCNAME("NCName", "NAME"),
  ID("ID", "NCNAME"),
  IDREF("IDREF", "NCNAME"),
  ENTITY("ENTITY", "NCNAME"),
  BOOLEAN("boolean", ""),
  DECIMAL("decimal", ""),
  INTEGER("integer", "DECIMAL"),
  NON_POSITIVE_INTEGER("nonPositiveInteger", "INTEGER"),
  NEGATIVE_INTEGER("negativeInteger", "NON_POSITIVE_INTEGER"),
  LONG("long", "INTEGER"),
  INT("int", "LONG"),
  SHORT("short", "INT"),
  BYTE("byte", "SHORT"),
  NON_NEGATIVE_INTEGER("nonNegativeInteger", "INTEGER"),
  POSITIVE_INTEGER("positiveInteger", "NON_NEGATIVE_INTEGER"),
  UNSIGNED_LONG("unsignedLong", "NON_NEGATIVE_INTEGER"),
  UNSIGNED_INT("unsignedInt", "UNSIGNED_LONG"),
  UNSIGNED_SHORT("unsignedShort", "UNSIGNED_INT"),
  UNSIGNED_BYTE("unsignedByte", "UNSIGNED_SHORT"),
  FLOAT("float", ""),
  DOUBLE("double", ""),
  DURATION("duration", ""),
  DATE_TIME("dateTime", ""),
  TIME("time", ""),
  DATE("date", ""),
  G_YEAR_MONTH("gYearMonth", ""),
  G_YEAR("gYear", ""),
  G_MONTH_DAY("gMonthDay", ""),
  G_DAY("gDay", ""),
  G_MONTH("gMonth", ""),
  HEX_BINARY("hexBinary", ""),
  BASE64_BINARY("base64Binary", ""),
  ANY_URI("anyURI", ""),
  QNAME("QName", ""),
  NOTATION("NOTATION", ""),
  ANY_ATOMIC_TYPE("anyAtomicType", ""),
  DATE_TIME_STAMP("dateTimeStamp", "DATE_TIME"),
  DAY_TIME_DURATION("dayTimeDuration", "DURATION"),
  YEAR_MONTH_DURATION("yearMonthDuration", "DURATION");

  private final String localName;
  private final String base;

  Builtin(String localName, String base) {
    this.localName = localName;
    this.base = base;
  }

  /** Its name in the namespace of XML Schema. */
  public String localName() {
    return localName;
  }

  /** Whether any text is a value of it, which is then held as a string. */
  public boolean isUntyped() {
    return this == ANY_SIMPLE_TYPE || this == ANY_ATOMIC_TYPE;
  }

  /** The version that introduced it. */
  public XsdVersion since() {
    return compareTo(ANY_ATOMIC_TYPE) < 0 ? XsdVersion.V1_0 : XsdVersion.V1_1;
  }

  /** The primitive type that it restricts, or itself. */
  public Builtin primitive() {
    return base.isEmpty() ? this : valueOf(base).primitive();
  }

  /** Whether this is {@code other} or restricts it, short of xs:anySimpleType. */
  public boolean isA(Builtin other) {
    return this == other || (!base.isEmpty() && valueOf(base).isA(other));
  }
}
