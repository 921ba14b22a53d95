package xscream.xsd;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.xerces.xs.XSAttributeDeclaration;
import org.apache.xerces.xs.XSConstants;
import org.apache.xerces.xs.XSElementDeclaration;
import org.apache.xerces.xs.XSModel;
import org.apache.xerces.xs.XSNotationDeclaration;
import xscream.schema.Schema;
import xscream.schema.SchemaException;
import xscream.schema.SchemaException.Problem;

/** Reads schema documents into a {@link Schema}. It never uses the network. */
public final class SchemaReader {
  private SchemaReader() {}

  /**
   * Reads the documents and all that they refer to, and checks that they make a valid schema.
   *
   * @param schemas the entry documents, XSD or WSDL; none gives the built-in types alone
   * @param catalogs OASIS catalogs, searched in order for each location and imported namespace
   * @throws IOException if an entry document or a catalog cannot be read
   * @throws SchemaException if the schema is not valid XSD 1.0
   */
  public static Schema read(List<Path> schemas, List<Path> catalogs) throws IOException {
    return read(schemas, catalogs, warning -> {});
  }

  /**
   * The same, but tells of what is left out or assumed, such as a missing file that is not needed.
   */
  public static Schema read(List<Path> schemas, List<Path> catalogs, Consumer<Problem> warnings)
      throws IOException {
    if (schemas.isEmpty()) {
      return new Schema(
          BuiltinTypes.ALL, List.of(), List.of(), List.of(), Prefixes.of(List.of()), List.of());
    }
    DocumentSet set = DocumentCollector.collect(schemas, catalogs, warnings);
    Schema schema = DeepStack.call(set.documents().get(0).root().location(), () -> assemble(set));
    set.missing().forEach(warnings);
    return schema;
  }

  private static Schema assemble(DocumentSet set) {
    Stamps stamps = new Stamps(set.documents());
    Problems.throwAny(stamps.nodes().stream().flatMap(n -> Versions.check(n).stream()).toList());
    SourceRules.check(stamps.nodes());
    Expansion.check(stamps.nodes());
    XSModel model = XercesLoader.load(set, stamps);
    Schema schema = translate(model, new Components(model, stamps), set);
    ModelRules.check(schema);
    return schema;
  }

  private static Schema translate(XSModel model, Components components, DocumentSet set) {
    Declarations declarations = new Declarations(model, components);
    return new Schema(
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
