package xscream.xsd;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.apache.xerces.impl.xs.XMLSchemaLoader;
import org.apache.xerces.util.XMLGrammarPoolImpl;
import org.apache.xerces.xni.XMLResourceIdentifier;
import org.apache.xerces.xni.grammars.Grammar;
import org.apache.xerces.xni.grammars.XSGrammar;
import org.apache.xerces.xni.parser.XMLErrorHandler;
import org.apache.xerces.xni.parser.XMLInputSource;
import org.apache.xerces.xni.parser.XMLParseException;
import org.apache.xerces.xs.XSModel;
import xscream.schema.SchemaException;
import xscream.schema.SchemaException.Problem;

/** Has Xerces assemble the components and check the constraints on them. */
final class XercesLoader implements XMLErrorHandler {
  private static final String FEATURES = "http://apache.org/xml/features/";

  static {
    // Without this, Xerces measures enumerations and defaults in UTF-16 units.
    System.setProperty("org.apache.xerces.impl.dv.xs.useCodePointCountForStringLength", "true");
  }

  private final DocumentSet set;
  private final Stamps stamps;
  private final XercesInput input;
  private final List<Problem> problems = new ArrayList<>();

  private XercesLoader(DocumentSet set, Stamps stamps) {
    this.set = set;
    this.stamps = stamps;
    this.input = new XercesInput(set, stamps);
  }

  static XSModel load(DocumentSet set, Stamps stamps) throws IOException {
    return new XercesLoader(set, stamps).load();
  }

  private XSModel load() throws IOException {
    XMLSchemaLoader loader = new XMLSchemaLoader();
    loader.setLocale(Locale.ROOT);
    loader.setFeature(FEATURES + "validation/schema-full-checking", true);
    loader.setFeature(FEATURES + "generate-synthetic-annotations", true);
    // Full checking is skipped in silence unless there is a pool.
    loader.setProperty(
        "http://apache.org/xml/properties/internal/grammar-pool", new XMLGrammarPoolImpl());
    loader.setErrorHandler(this);
    loader.setEntityResolver(this::resolve);
    Grammar grammar = loader.loadGrammar(input.entry());
    if (!problems.isEmpty()) {
      problems.addAll(0, set.missing());
      throw new SchemaException(problems.stream().distinct().toList());
    }
    return ((XSGrammar) grammar).toXSModel();
  }

  private XMLInputSource resolve(XMLResourceIdentifier wanted) {
    return wanted.getLiteralSystemId() == null
        ? input.openNamespace(Objects.requireNonNullElse(wanted.getNamespace(), ""))
        : input.open(wanted.getLiteralSystemId());
  }

  @Override
  public void warning(String domain, String key, XMLParseException exception) {
    // These are about missing documents, which DocumentCollector explains better.
  }

  @Override
  public void error(String domain, String key, XMLParseException exception) {
    Node node = stamps.node(exception.getLineNumber()).orElse(set.documents().get(0).root());
    problems.add(new Problem(node.location(), String.valueOf(exception.getMessage())));
  }

  @Override
  public void fatalError(String domain, String key, XMLParseException exception) {
    error(domain, key, exception);
  }
}
