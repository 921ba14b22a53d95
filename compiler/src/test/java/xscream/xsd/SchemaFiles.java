package xscream.xsd;

import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;
import xscream.schema.Element;
import xscream.schema.Schema;
import xscream.schema.SchemaException;
import xscream.schema.Type;

/** Writes schemas to a scratch directory and reads them. A body starts on line 2. */
abstract class SchemaFiles {
  @TempDir Path directory;

  Path write(String name, String text) throws IOException {
    Path file = directory.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  static String schema(String namespace, String body) {
    String target =
        namespace.isEmpty() ? "" : " targetNamespace='%1$s' xmlns='%1$s'".formatted(namespace);
    return "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema'%s>\n%s</xs:schema>"
        .formatted(target, body);
  }

  Path document(String name, String namespace, String body) throws IOException {
    return write(name, schema(namespace, body));
  }

  Path catalog(String name, String entries) throws IOException {
    return write(name, "<catalog xmlns='" + CatalogFile.NAMESPACE + "'>" + entries + "</catalog>");
  }

  /** The warnings about a good schema, with paths relative to the directory. */
  List<String> warnings(Path entry) throws IOException {
    List<String> warnings = new ArrayList<>();
    SchemaReader.read(
        List.of(entry),
        List.of(),
        Optional.empty(),
        warning -> warnings.add(relative(warning.location() + ": " + warning.message())));
    return warnings;
  }

  static Schema read(Path... entries) throws IOException {
    return SchemaReader.read(List.of(entries), List.of());
  }

  Schema read(String body) throws IOException {
    return read(document("s.xsd", "", body));
  }

  /** The message for a bad schema, with paths relative to the directory. */
  String failure(Path... entries) {
    SchemaException failure = assertThrows(SchemaException.class, () -> read(entries));
    return relative(String.valueOf(failure.getMessage()));
  }

  String failure(String body) throws IOException {
    return failure(document("s.xsd", "", body));
  }

  String relative(String message) {
    return message.replace(directory + File.separator, "");
  }

  static Type type(Schema schema, String local) {
    return schema.types().stream()
        .filter(type -> type.name().filter(name -> name.local().equals(local)).isPresent())
        .findFirst()
        .orElseThrow();
  }

  static Element element(Schema schema, String local) {
    return schema.elements().stream()
        .filter(element -> element.name().local().equals(local))
        .findFirst()
        .orElseThrow();
  }

  static List<String> elementNames(Schema schema) {
    return schema.elements().stream().map(element -> element.name().toString()).toList();
  }
}
