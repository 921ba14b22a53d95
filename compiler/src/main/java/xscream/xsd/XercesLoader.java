package xscream.xsd;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.xerces.impl.XMLErrorReporter;
import org.apache.xerces.impl.xs.XMLSchemaLoader;
import org.apache.xerces.impl.xs.XSMessageFormatter;
import org.apache.xerces.util.XMLGrammarPoolImpl;
import org.apache.xerces.xni.grammars.XSGrammar;
import org.apache.xerces.xs.XSModel;
import xscream.schema.SchemaException;
import xscream.schema.XsdVersion;

/** Has Xerces assemble the components and check the constraints on them. */
final class XercesLoader {
  private static final String FEATURES = "http://apache.org/xml/features/";
  private static final String PROPERTIES = "http://apache.org/xml/properties/internal/";
  private static final String VERSION =
      "http://apache.org/xml/properties/validation/schema/version";

  static {
    // Without this, Xerces measures enumerations and defaults in UTF-16 units.
    System.setProperty("org.apache.xerces.impl.dv.xs.useCodePointCountForStringLength", "true");
  }

  private XercesLoader() {}

  static XSModel load(DocumentSet set, Stamps stamps) {
    return load(set, stamps, Set.of());
  }

  /** Loads again if that shows more restrictions of xs:anySimpleType that need a stand-in. */
  private static XSModel load(DocumentSet set, Stamps stamps, Set<Node> untyped) {
    Counts counts = new Counts(stamps.nodes());
    XercesInput input = new XercesInput(set, stamps, counts, untyped);
    Faults faults = new Faults(set, stamps, counts);
    try {
      XSGrammar grammar =
          (XSGrammar) newLoader(set.version(), input, faults).loadGrammar(input.entry());
      if (faults.problems().isEmpty()) {
        return grammar.toXSModel();
      }
    } catch (IOException e) {
      throw new IllegalStateException("Xerces opens no file itself", e);
    } catch (RuntimeException e) {
      // Xerces carries on after a fault, and may then trip over what that left unset.
      if (faults.problems().isEmpty()) {
        refuseLoneAlternatives(e, stamps);
        refuseCountsBeforeSuffix(e, stamps);
        throw e;
      }
    }
    Set<Node> more = new HashSet<>(untyped);
    if (!more.addAll(faults.untypedRestrictions())) {
      Problems.throwAny(faults.problems());
    }
    return load(set, stamps, more);
  }

  /**
   * Xerces trips where it compares an element that has type alternatives with one that has none.
   */
  private static void refuseLoneAlternatives(RuntimeException failure, Stamps stamps) {
    if (!aroseIn(failure, "isTypeTablesEquivalent")) {
      return;
    }
    Map<Boolean, List<Node>> elements =
        stamps.nodes().stream()
            .filter(node -> node.is("element"))
            .collect(Collectors.partitioningBy(node -> node.child("alternative").isPresent()));
    Set<Optional<String>> plain =
        elements.getOrDefault(false, List.of()).stream()
            .map(node -> node.attribute("name"))
            .collect(Collectors.toSet());
    for (Node element : elements.getOrDefault(true, List.of())) {
      if (plain.contains(element.attribute("name"))) {
        throw new SchemaException(
            element.location(),
            "a content model allows two elements named '%s', of which only one has type alternatives [cos-element-consistent]"
                .formatted(element.attribute("name").orElseThrow()));
      }
    }
  }

  /** Xerces trips where it checks a restriction whose counted children lead on to a suffix. */
  private static void refuseCountsBeforeSuffix(RuntimeException failure, Stamps stamps) {
    for (Node node : aroseIn(failure, "isAllowedTransition") ? stamps.nodes() : List.<Node>of()) {
      if (node.attribute("mode").equals(Optional.of("suffix"))) {
        throw new SchemaException(
            node.location(),
            "mode=\"suffix\" is not supported in a restriction, or its base, whose particles have"
                + " a minOccurs or maxOccurs of 2 or more");
      }
    }
  }

  private static boolean aroseIn(RuntimeException failure, String method) {
    return Stream.of(failure.getStackTrace()).anyMatch(call -> call.getMethodName().equals(method));
  }

  private static XMLSchemaLoader newLoader(XsdVersion version, XercesInput input, Faults faults) {
    XMLSchemaLoader loader = new XMLSchemaLoader();
    loader.setProperty(VERSION, "http://www.w3.org/XML/XMLSchema/v" + version.number());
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
