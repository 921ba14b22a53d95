package xscream.schema;

import java.util.Map;

/** The limits of the JDK's XML parsers. All are set, since their defaults vary with the JDK. */
public final class XmlLimits {
  private static final String NONE = "0";

  /** The value of each property. */
  public static final Map<String, String> PROPERTIES =
      Map.of(
          "jdk.xml.entityExpansionLimit", "64000",
          "jdk.xml.entityReplacementLimit", "3000000",
          "jdk.xml.totalEntitySizeLimit", "50000000",
          "jdk.xml.maxGeneralEntitySizeLimit", NONE,
          "jdk.xml.maxParameterEntitySizeLimit", "1000000",
          "jdk.xml.elementAttributeLimit", "10000",
          "jdk.xml.maxElementDepth", NONE,
          "jdk.xml.maxXMLNameLimit", "8192");

  private XmlLimits() {}
}
