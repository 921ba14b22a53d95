package xscream.xpath;

import java.util.Optional;
import javax.xml.XMLConstants;
import xscream.schema.Name;
import xscream.schema.SchemaException;
import xscream.schema.Texts;
import xscream.schema.XpathExpression;

/** What the names in one test mean, and its errors. */
record Context(XpathExpression test, Role role) {
  private static final int LONGEST_QUOTE = 80;

  SchemaException error(String message) {
    String quote =
        Texts.shortened(test.source().text().strip().replaceAll("\\s+", " "), LONGEST_QUOTE);
    return new SchemaException(
        test.source().location(), message + ", in the test \"" + quote + "\"");
  }

  SchemaException unsupported(String construct) {
    return error(construct + " is not supported");
  }

  String namespaceOf(String prefix) {
    if (prefix.equals(XMLConstants.XML_NS_PREFIX)) {
      return XMLConstants.XML_NS_URI;
    }
    return Optional.ofNullable(test.source().namespaces().get(prefix))
        .orElseThrow(() -> error("the prefix '" + prefix + "' is not declared"));
  }

  Name resolve(String written, String defaultNamespace) {
    int colon = written.indexOf(':');
    return colon < 0
        ? new Name(defaultNamespace, written)
        : new Name(namespaceOf(written.substring(0, colon)), written.substring(colon + 1));
  }

  /** The name of an element or a type. */
  Name resolve(String written) {
    return resolve(written, test.defaultNamespace());
  }

  AtomType type(String written) {
    Name name = resolve(written);
    return AtomType.named(name.local())
        .filter(type -> name.namespace().equals(Name.XSD))
        .orElseThrow(
            () ->
                error(
                    "'" + written + "' is no built-in atomic type, and a test can name no other"));
  }
}
