package xscream.xsd;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.xerces.xs.XSAttributeDeclaration;
import org.apache.xerces.xs.XSConstants;
import org.apache.xerces.xs.XSElementDeclaration;
import org.apache.xerces.xs.XSModel;
import org.apache.xerces.xs.XSNotationDeclaration;
import xscream.schema.Schema;
import xscream.schema.SchemaException;
import xscream.schema.SchemaException.Problem;
import xscream.schema.XsdVersion;

/** Reads schema documents into a {@link Schema}. It never uses the network. */
public final class SchemaReader {
  private SchemaReader() {}

  /**
   * Reads the documents and all that they refer to, and checks that they make a valid schema.
   *
   * @param schemas the entry documents, XSD or WSDL; none gives the built-in types alone
   * @param catalogs OASIS catalogs, searched in order for each location and imported namespace
   * @throws IOException if an entry document or a catalog cannot be read
   * @throws SchemaException if the schema is not valid
   */
  public static Schema read(List<Path> schemas, List<Path> catalogs) throws IOException {
    return read(schemas, catalogs, Optional.empty(), warning -> {});
  }

  /**
   * The same, but tells of what is left out or assumed, such as a missing file that is not needed.
   *
   * @param version empty for 1.0, unless the documents use the syntax of 1.1
   */
  public static Schema read(
      List<Path> schemas,
      List<Path> catalogs,
      Optional<XsdVersion> version,
      Consumer<Problem> warnings)
      throws IOException {
    if (schemas.isEmpty()) {
      return new Schema(
          XsdVersion.V1_0,
          BuiltinTypes.of(XsdVersion.V1_0),
          List.of(),
          List.of(),
          List.of(),
          Prefixes.of(List.of()),
          List.of());
    }
    var sources = new Sources(schemas, Catalogs.read(catalogs, warnings));
    Set<Problem> told = new HashSet<>();
    Consumer<Problem> once =
        warning -> {
          if (told.add(warning)) {
            warnings.accept(warning);
          }
        };
    DocumentSet set = DocumentCollector.collect(sources, version.orElse(XsdVersion.V1_0), once);
    if (set.version() == XsdVersion.V1_0) {
      List<Problem> newSyntax =
          set.nodes().flatMap(node -> NewSyntax.check(node).stream()).toList();
      if (version.isPresent()) {
        Problems.throwAny(newSyntax);
      } else if (!newSyntax.isEmpty()) {
        set = DocumentCollector.collect(sources, XsdVersion.V1_1, once);
      }
    }
    try {
      Schema schema = assembleDeeply(set);
      set.missing().forEach(warnings);
      return schema;
    } catch (SchemaException e) {
      if (set.version() == XsdVersion.V1_1 || !isValidAsNewer(sources)) {
        throw e;
      }
      if (version.isPresent() || !asksForNewer(set)) {
        throw namingTheFlag(e);
      }
      return read(schemas, catalogs, Optional.of(XsdVersion.V1_1), once);
    }
  }

  private static boolean asksForNewer(DocumentSet set) {
    ConditionalInclusion older = new ConditionalInclusion(XsdVersion.V1_0);
    return set.documents().stream()
        .map(Document::root)
        .anyMatch(root -> older.excludes(root.attributes(), root.namespaces()));
  }

  private static boolean isValidAsNewer(Sources sources) throws IOException {
    try {
      assembleDeeply(DocumentCollector.collect(sources, XsdVersion.V1_1, warning -> {}));
      return true;
    } catch (SchemaException e) {
      return false;
    }
  }

  private static SchemaException namingTheFlag(SchemaException failure) {
    return new SchemaException(
        failure.problems().stream()
            .map(
                each ->
                    new Problem(
                        each.location(),
                        each.message() + "; the schema is valid XSD 1.1, so pass --xsd 1.1"))
            .toList());
  }

  private static Schema assembleDeeply(DocumentSet set) {
    return DeepStack.call(set.documents().get(0).root().location(), () -> assemble(set));
  }

  private static Schema assemble(DocumentSet set) {
    Stamps stamps = new Stamps(set.documents());

    if (set.version() == XsdVersion.V1_0) {
      Problems.throwAny(
          set.nodes().flatMap(node -> NewSyntax.checkMemberOfAll(node).stream()).toList());
    }
    SourceRules.check(stamps);
    Expansion.check(stamps.nodes());
    XSModel model = XercesLoader.load(set, stamps);
    Schema schema = translate(model, new Components(model, stamps, set.version()), set);
    ModelRules.check(schema);
    return schema;
  }

  private static Schema translate(XSModel model, Components components, DocumentSet set) {
    Declarations declarations = new Declarations(model, components);
    return new Schema(
        set.version(),
        new Types(components, declarations).all(),
        components.all(XSElementDeclaration.class).stream().map(declarations::element).toList(),
        components.all(XSAttributeDeclaration.class).stream()
            .filter(attribute -> attribute.getScope() == XSConstants.SCOPE_GLOBAL)
            .map(declarations::attribute)
            .toList(),
        components.all(XSNotationDeclaration.class).stream().map(Components::name).toList(),
        Prefixes.of(set.documents()),
        set.files());
  }
}
