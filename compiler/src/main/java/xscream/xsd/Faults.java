package xscream.xsd;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.xerces.util.MessageFormatter;
import org.apache.xerces.xni.parser.XMLErrorHandler;
import org.apache.xerces.xni.parser.XMLParseException;
import org.jspecify.annotations.Nullable;
import xscream.schema.Name;
import xscream.schema.SchemaException.Problem;
import xscream.schema.XsdVersion;

/**
 * Collects what Xerces finds wrong: the first fault of each node, since later ones follow from it.
 * It also poses as the formatter of messages, which is the only way to see their arguments.
 */
final class Faults implements XMLErrorHandler, MessageFormatter {
  private static final String UNREADABLE_DOCUMENT = "schema_reference.4";

  private final DocumentSet set;
  private final Stamps stamps;
  private final Counts counts;
  private final Map<Node, Problem> problems = new LinkedHashMap<>();
  private final Set<Problem> causes = new LinkedHashSet<>();
  private final Set<Node> untypedRestrictions = new HashSet<>();
  private List<String> arguments = List.of();
  private boolean lacksComponents;

  Faults(DocumentSet set, Stamps stamps, Counts counts) {
    this.set = set;
    this.stamps = stamps;
    this.counts = counts;
  }

  /** All faults, after the missing documents if those may be the cause. */
  List<Problem> problems() {
    List<Problem> all = new ArrayList<>(lacksComponents ? set.missing() : List.of());
    all.addAll(causes);
    all.addAll(problems.values());
    return all;
  }

  /**
   * The restrictions of simple content that leave it xs:anySimpleType. XSD 1.0 allows them, but
   * this build of Xerces applies the rule of 1.1 to both versions.
   */
  Set<Node> untypedRestrictions() {
    return untypedRestrictions;
  }

  @Override
  public String formatMessage(Locale locale, String rule, Object @Nullable [] values) {
    arguments =
        values == null
            ? List.of()
            : Arrays.stream(values).map(String::valueOf).map(counts::restore).toList();
    return Wording.of(rule, arguments);
  }

  @Override
  public void warning(String domain, String rule, XMLParseException exception) {
    // These are about missing documents, which DocumentFinder explains better.
  }

  @Override
  public void error(String domain, String rule, XMLParseException exception) {
    lacksComponents |= rule.startsWith("src-resolve") || rule.equals(UNREADABLE_DOCUMENT);
    if (rule.equals(UNREADABLE_DOCUMENT) && !set.missing().isEmpty()) {
      return;
    }
    Node blamed = stamps.node(exception.getLineNumber()).orElse(set.documents().get(0).root());
    if (set.version() == XsdVersion.V1_0
        && rule.equals("cos-st-restricts.1.1")
        && blamed.is("simpleContent")) {
      blamed
          .children("restriction")
          .filter(
              restriction ->
                  restriction.children().stream()
                      .allMatch(part -> part.attribute("value").isEmpty()))
          .forEach(untypedRestrictions::add);
    }
    Node node = facet(blamed, rule).orElse(blamed);
    if (!problems.containsKey(node)) {
      String message = exception.getMessage() + suggestion(node, rule) + " [" + rule + "]";
      problems.put(node, new Problem(node.location(), message));
    }
  }

  private String suggestion(Node node, String rule) {
    if (rule.equals("sch-props-correct.2")) {
      return namesake(node).map(other -> ", here and at " + other.location()).orElse("");
    }
    if (!rule.startsWith("src-resolve") || problems.size() >= Problems.MAX_REPORTED) {
      return "";
    }
    String written = arguments.get(rule.equals("src-resolve") ? 0 : 2);
    Node.expand(written, node.namespaces()).stream()
        .filter(name -> !name.namespace().equals(Name.XSD) || node.attribute("ref").isPresent())
        .map(name -> set.unread().get(name.namespace()))
        .filter(Objects::nonNull)
        .forEach(causes::add);
    return Suggestions.forReference(set, node, written);
  }

  /** Another definition of the same name. */
  private Optional<Node> namesake(Node node) {
    return stamps.nodes().stream()
        .filter(
            other -> !other.equals(node) && other.attribute("name").equals(node.attribute("name")))
        .filter(other -> Document.space(other).equals(Document.space(node)))
        .filter(other -> isLocal(other) == isLocal(node))
        .filter(
            other -> stamps.document(other).namespace().equals(stamps.document(node).namespace()))
        .findFirst();
  }

  private static boolean isLocal(Node node) {
    return node.parent().filter(parent -> parent.is("schema") || parent.is("redefine")).isEmpty();
  }

  @Override
  public void fatalError(String domain, String rule, XMLParseException exception) {
    error(domain, rule, exception);
  }

  /** Xerces blames the whole restriction for a facet, but its message starts with name or value. */
  private Optional<Node> facet(Node blamed, String rule) {
    if (!blamed.is("restriction") || arguments.isEmpty()) {
      return Optional.empty();
    }
    String first = arguments.get(0);
    boolean isValue = rule.startsWith("cvc-") || rule.equals("enumeration-valid-restriction");
    return blamed.children().stream()
        .filter(child -> child.attribute("value").isPresent())
        .filter(
            facet -> first.trim().equals(isValue ? facet.attribute("value").get() : facet.kind()))
        .findFirst();
  }
}
