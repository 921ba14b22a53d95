package xscream.xsd;

import java.io.IOException;
import org.apache.xerces.impl.XMLErrorReporter;
import org.apache.xerces.impl.xs.XMLSchemaLoader;
import org.apache.xerces.impl.xs.XSMessageFormatter;
import org.apache.xerces.util.XMLGrammarPoolImpl;
import org.apache.xerces.xni.grammars.XSGrammar;
import org.apache.xerces.xs.XSModel;

/** Has Xerces assemble the components and check the constraints on them. */
final class XercesLoader {
  private static final String FEATURES = "http://apache.org/xml/features/";
  private static final String PROPERTIES = "http://apache.org/xml/properties/internal/";

  static {
    // Without this, Xerces measures enumerations and defaults in UTF-16 units.
    System.setProperty("org.apache.xerces.impl.dv.xs.useCodePointCountForStringLength", "true");
  }

  private XercesLoader() {}

  static XSModel load(DocumentSet set, Stamps stamps) {
    Counts counts = new Counts(stamps.nodes());
    XercesInput input = new XercesInput(set, stamps, counts);
    Faults faults = new Faults(set, stamps, counts);
    XSGrammar grammar;
    try {
      grammar = (XSGrammar) newLoader(input, faults).loadGrammar(input.entry());
    } catch (IOException e) {
      throw new IllegalStateException("Xerces opens no file itself", e);
    } catch (RuntimeException e) {
      // Xerces carries on after a fault, and may then trip over what that left unset.
      Problems.throwAny(faults.problems());
      throw e;
    }
    Problems.throwAny(faults.problems());
    return grammar.toXSModel();
  }

  private static XMLSchemaLoader newLoader(XercesInput input, Faults faults) {
    XMLSchemaLoader loader = new XMLSchemaLoader();
    loader.setFeature(FEATURES + "validation/schema-full-checking", true);
    loader.setFeature(FEATURES + "generate-synthetic-annotations", true);
    // Full checking is skipped in silence unless there is a pool.
    loader.setProperty(PROPERTIES + "grammar-pool", new XMLGrammarPoolImpl());
    loader.setEntityResolver(input);
    loader.setErrorHandler(faults);
    XMLErrorReporter reporter =
        (XMLErrorReporter) loader.getProperty(PROPERTIES + "error-reporter");
    reporter.putMessageFormatter(XSMessageFormatter.SCHEMA_DOMAIN, faults);
    return loader;
  }
}
