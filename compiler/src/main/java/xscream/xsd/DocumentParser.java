package xscream.xsd;

import java.io.CharConversionException;
import java.io.IOException;
import java.io.UnsupportedEncodingException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.XMLReader;
import xscream.schema.Location;
import xscream.schema.SchemaException;
import xscream.schema.SchemaException.Problem;
import xscream.schema.XmlLimits;
import xscream.schema.XsdVersion;

/** Parses XML into {@link Node} trees. It never uses the network. */
final class DocumentParser {
  private final XMLReader reader = newReader();
  private final Catalogs catalogs;
  private final XsdVersion version;
  private final Consumer<Problem> warnings;
  private final Set<Path> entityFiles = new LinkedHashSet<>();

  DocumentParser(Catalogs catalogs, XsdVersion version, Consumer<Problem> warnings) {
    this.version = version;
    this.catalogs = catalogs;
    this.warnings = warnings;
  }

  /** The JDK's own parser, because it limits what entities expand to. */
  private static XMLReader newReader() {
    try {
      SAXParserFactory factory = SAXParserFactory.newDefaultNSInstance();
      XMLReader reader = factory.newSAXParser().getXMLReader();
      // Only a validating parser tells of an undeclared entity in an attribute.
      reader.setFeature("http://xml.org/sax/features/validation", true);
      reader.setFeature("http://apache.org/xml/features/validation/dynamic", true);
      reader.setProperty("http://apache.org/xml/properties/locale", Locale.ROOT);
      reader.setFeature(XMLConstants.USE_CATALOG, false);
      reader.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
      for (var limit : XmlLimits.PROPERTIES.entrySet()) {
        reader.setProperty(limit.getKey(), limit.getValue());
      }
      return reader;
    } catch (ParserConfigurationException | SAXException e) {
      throw new IllegalStateException("the JDK's XML parser lacks a standard feature", e);
    }
  }

  /** The DTDs and external entities that have been read. */
  List<Path> entityFiles() {
    return List.copyOf(entityFiles);
  }

  /** Returns the root, or throws SchemaException if the bytes are not well-formed. */
  Node parse(Path file, byte[] bytes) {
    Optional<String> wrongLabel = Misreadings.wrongLabel(bytes);
    if (wrongLabel.isPresent()) {
      throw new SchemaException(start(file), wrongLabel.get());
    }
    return parse(file, bytes, true);
  }

  private Node parse(Path file, byte[] bytes, boolean readsDtd) {
    var tree = new TreeBuilder(file.toString(), bytes, version);
    var entities = new Entities(file, catalogs, tree, readsDtd);
    try {
      reader.setContentHandler(tree);
      reader.setProperty("http://xml.org/sax/properties/lexical-handler", tree);
      reader.setErrorHandler(entities);
      reader.setEntityResolver(entities);
      reader.parse(Entities.source(file, bytes));
      return tree.root();
    } catch (SAXParseException e) {
      Location place = entities.placeOf(e);
      if (tree.inDtd() && !place.file().equals(file.toString())) {
        warnings.accept(new Problem(place, "this DTD is ignored: " + e.getMessage()));
        return parse(file, bytes, false);
      }
      throw new SchemaException(place, Misreadings.cause(bytes).orElseGet(() -> describe(e)));
    } catch (UnsupportedEncodingException e) {
      throw new SchemaException(start(file), "the encoding '" + e.getMessage() + "' is unknown");
    } catch (SAXException | IOException e) {
      throw new SchemaException(
          start(file), Misreadings.cause(bytes).orElse("cannot read: " + e.getMessage()));
    } finally {
      entityFiles.addAll(entities.files());
      entities.warnings().forEach(warnings);
    }
  }

  private static String describe(SAXParseException failure) {
    return failure.getException() instanceof CharConversionException
        ? "this is not in the encoding that the file declares, or in UTF-8 if it declares none"
        : "not well-formed XML: " + failure.getMessage();
  }

  private static Location start(Path file) {
    return new Location(file.toString(), 1, 1);
  }
}
