package xscream.xsd;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import xscream.schema.Name;
import xscream.schema.SchemaException;
import xscream.schema.SchemaException.Problem;
import xscream.schema.XsdVersion;

/** Follows includes, redefinitions and imports from the entry documents. */
final class DocumentCollector {
  private record Reference(Document from, Node node) {
    String namespace() {
      return node.attribute("namespace").orElse("");
    }
  }

  private final DocumentFinder finder;
  private final List<Document> documents = new ArrayList<>();
  private final Map<String, List<Document>> heads = new LinkedHashMap<>();
  private final Map<Node, Document> inclusions = new HashMap<>();
  private final List<Reference> unresolvedImports = new ArrayList<>();

  /** The other schemas of a WSDL file that a reference led to, which may need each other. */
  private final Deque<Document> companions = new ArrayDeque<>();

  private final Set<Document> met = new HashSet<>();

  private final Copies copies;
  private final Overriding overriding = new Overriding();
  private final XsdVersion version;
  private final Consumer<Problem> warnings;

  /** Imports that disagree with a copy that was read earlier, and the report of each. */
  private final Map<Document, Problem> ignored = new LinkedHashMap<>();

  private DocumentCollector(Sources sources, XsdVersion version, Consumer<Problem> warnings) {
    this.finder = new DocumentFinder(sources, version, warnings);
    this.copies = new Copies(version);
    this.version = version;
    this.warnings = warnings;
  }

  static DocumentSet collect(Sources sources, XsdVersion version, Consumer<Problem> warnings)
      throws IOException {
    return new DocumentCollector(sources, version, warnings).collect(sources.entries());
  }

  private DocumentSet collect(List<Path> entries) throws IOException {
    List<List<Document>> families = new ArrayList<>();
    for (Path entry : entries) {
      for (Document head : finder.read(entry, "")) {
        families.add(withInclusions(head));
      }
    }
    overriding.withoutOverridden(families).forEach(this::add);
    for (int i = 0; i < documents.size(); i++) {
      for (Node node : documents.get(i).root().children("import").toList()) {
        follow(new Reference(documents.get(i), node));
      }
      while (!companions.isEmpty()) {
        addImported(companions.remove());
      }
    }
    complete();
    if (version == XsdVersion.V1_1) {
      AttributeGroupCycles.untie(documents);
      documents.forEach(document -> NewPatterns.respell(document, warnings));
    }
    List<Problem> missing = Stream.concat(missing().stream(), ignored.values().stream()).toList();
    return new DocumentSet(
        version, documents, heads, inclusions, missing, unread(), finder.files());
  }

  /** Adds the imports and the built-in documents that published schemas take for granted. */
  private void complete() throws IOException {
    var dialects = new Dialects(warnings);
    Set<String> used = new TreeSet<>();
    for (Document document : documents) {
      Map<String, Node> references = Dialects.references(document);
      Set<String> atHand = new HashSet<>(Set.of(Name.XSD));
      if (finder.isEmbedded(document)) {
        atHand.addAll(heads.keySet());
        references.keySet().stream().filter(BuiltinDocuments::has).forEach(atHand::add);
      }
      dialects.addImports(document, references, atHand);
      dialects.rewrite(document);
      used.addAll(references.keySet());
    }
    // The attributes of XML serve a wildcard too, so to import them is to use them.
    if (unresolvedImports.stream().anyMatch(i -> i.namespace().equals(XMLConstants.XML_NS_URI))) {
      used.add(XMLConstants.XML_NS_URI);
    }
    for (String namespace : used) {
      if (BuiltinDocuments.has(namespace) && !heads.containsKey(namespace)) {
        add(List.of(finder.builtIn(namespace)));
      }
    }
  }

  /** A document, then all that it includes, redefines or overrides at any remove. */
  private List<Document> withInclusions(Document head) throws IOException {
    List<Document> family = new ArrayList<>(List.of(head));
    Set<Document> seen = new HashSet<>(family);
    for (int i = 0; i < family.size(); i++) {
      Document from = family.get(i);
      for (Node node : from.inclusions().toList()) {
        Optional<Path> file = finder.locate(from, node);
        if (file.isPresent()) {
          Document included =
              overriding.resolve(
                  from, node, read(node, file.get(), from.namespace(), from.namespace()));
          inclusions.put(node, included);
          if (seen.add(included)) {
            family.add(included);
          }
        }
      }
    }
    return family;
  }

  private Document read(Node reference, Path file, String adopted, String expected)
      throws IOException {
    List<Document> found = finder.read(file, adopted);
    Document document =
        found.stream()
            .filter(each -> each.namespace().equals(expected))
            .findFirst()
            .orElse(found.get(0));
    found.stream().filter(each -> !each.equals(document) && met.add(each)).forEach(companions::add);
    if (!document.namespace().equals(expected)) {
      throw new SchemaException(
          reference.location(),
          "cannot %s %s: it has %s, but must have %s"
              .formatted(
                  reference.kind(), file, describe(document.namespace()), describe(expected)));
    }
    return document;
  }

  private static String describe(String namespace) {
    return namespace.isEmpty() ? "no target namespace" : "the target namespace '" + namespace + "'";
  }

  private void follow(Reference reference) throws IOException {
    Optional<Path> file = finder.locate(reference.from(), reference.node());
    if (file.isEmpty()) {
      unresolvedImports.add(reference);
      return;
    }
    addImported(read(reference.node(), file.get(), "", reference.namespace()));
  }

  private void addImported(Document imported) throws IOException {
    if (documents.contains(imported) || ignored.containsKey(imported)) {
      return;
    }
    List<Document> family = withInclusions(imported);
    Optional<Copies.Conflict> conflict = copies.conflict(unseen(family));
    if (conflict.isEmpty()) {
      add(family);
      return;
    }
    // Parts of two versions need not fit together, so the first is used alone.
    Node later = conflict.get().later();
    String message =
        "all of %s is ignored: '%s' was defined otherwise at %s"
            .formatted(
                imported.file().orElseThrow(),
                later.attribute("name").orElseThrow(),
                conflict.get().earlier().location());
    ignored.put(imported, new Problem(later.location(), message));
  }

  private List<Document> unseen(Collection<Document> family) {
    return family.stream().filter(document -> !documents.contains(document)).toList();
  }

  private void add(List<Document> family) {
    Document head = family.get(0);
    if (!documents.contains(head)) {
      List<Document> rivals = heads.computeIfAbsent(head.namespace(), key -> new ArrayList<>());
      rivals.removeAll(family);
      rivals.add(head);
      copies.merge(unseen(family));
      documents.addAll(unseen(family));
    }
  }

  /** Reports absent files, and throws for URLs, which may well exist and say something. */
  private List<Problem> missing() {
    List<Reference> absent = new ArrayList<>();
    for (Document document : documents) {
      document
          .inclusions()
          .filter(node -> !inclusions.containsKey(node))
          .forEach(node -> absent.add(new Reference(document, node)));
    }
    unresolvedImports.stream()
        .filter(i -> !heads.containsKey(i.namespace()) && !needsNoDocument(i.namespace()))
        .forEach(absent::add);
    absent.removeIf(reference -> reference.node().attribute("schemaLocation").isEmpty());
    Problems.throwAny(
        explain(absent.stream().filter(r -> finder.isRemote(r.from(), r.node())).toList()));
    return explain(absent);
  }

  /** WSDL is imported for wsdl:arrayType, which is only an annotation. */
  private static boolean needsNoDocument(String namespace) {
    return BuiltinDocuments.has(namespace) || namespace.equals(Wsdl.NAMESPACE);
  }

  /** For each namespace, the report of its first import that leads to no file. */
  private Map<String, Problem> unread() {
    Map<String, Problem> unread = new HashMap<>();
    for (Reference each : unresolvedImports) {
      if (each.node().targetLocation().isPresent()) {
        unread.putIfAbsent(each.namespace(), finder.explainAbsence(each.from(), each.node()));
      }
    }
    return unread;
  }

  private List<Problem> explain(List<Reference> absent) {
    return absent.stream().map(r -> finder.explainAbsence(r.from(), r.node())).distinct().toList();
  }
}
