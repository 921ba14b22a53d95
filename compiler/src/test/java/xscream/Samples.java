package xscream;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import xscream.binding.Binding;
import xscream.binding.Overrides;
import xscream.binding.Scope;
import xscream.binding.Spelling;
import xscream.binding.Symbols;
import xscream.schema.ComplexType;
import xscream.schema.Schema;
import xscream.schema.SimpleType;
import xscream.schema.Type;
import xscream.xsd.SchemaReader;

/**
 * Small schemas for the tests of the back end. XML Schema is the default namespace, the target has
 * the prefix t, and a body starts on line 2.
 */
public abstract class Samples {
  @TempDir protected Path directory;

  protected Path write(String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text);
  }

  protected Path document(String name, String namespace, String body) throws IOException {
    String start =
        "<schema xmlns='http://www.w3.org/2001/XMLSchema' xmlns:t='%1$s' targetNamespace='%1$s'>";
    return write(name, start.formatted(namespace) + "\n" + body + "</schema>");
  }

  protected Schema read(String body) throws IOException {
    return SchemaReader.read(List.of(document("s.xsd", "urn:t", body)), List.of());
  }

  protected Binding bind(String body) throws IOException {
    return bind(read(body), Map.of(), Overrides.none());
  }

  protected static Binding bind(Schema schema, Map<String, String> prefixes, Overrides overrides) {
    return Binding.of(
        new Scope(schema, List.of()), new Symbols.Naming("t", prefixes, overrides, Spelling.ASCII));
  }

  /** A particle of the type xs:int. The name may end in ?, * or +. */
  protected static String child(String name) {
    return child(name, "int");
  }

  protected static String child(String name, String type) {
    String counts =
        switch (name.charAt(name.length() - 1)) {
          case '?' -> "minOccurs='0'";
          case '*' -> "minOccurs='0' maxOccurs='unbounded'";
          case '+' -> "maxOccurs='unbounded'";
          default -> "";
        };
    return "<element name='%s' type='%s' %s/>"
        .formatted(name.replaceAll("[?*+]$", ""), type, counts);
  }

  protected static String sequence(String... parts) {
    return "<sequence>" + String.join("", parts) + "</sequence>";
  }

  protected static String choice(String... parts) {
    return "<choice>" + String.join("", parts) + "</choice>";
  }

  protected static String repeated(String... branches) {
    return "<choice maxOccurs='unbounded'>" + String.join("", branches) + "</choice>";
  }

  protected static String complexType(String name, String body) {
    return "<complexType name='%s'>%s</complexType>".formatted(name, body);
  }

  protected static String derivedType(String name, String method, String base, String body) {
    String content = "<complexContent><%1$s base='%2$s'>%3$s</%1$s></complexContent>";
    return complexType(name, content.formatted(method, base, body));
  }

  /** Each facet is written as name=value. */
  protected static String simpleType(String name, String base, String... facets) {
    StringBuilder body = new StringBuilder();
    for (String facet : facets) {
      body.append("<").append(facet.replaceFirst("=", " value='")).append("'/>");
    }
    String type = "<simpleType name='%s'><restriction base='%s'>%s</restriction></simpleType>";
    return type.formatted(name, base, body);
  }

  protected static ComplexType complex(Binding binding, String local) {
    return (ComplexType) type(binding.schema(), local);
  }

  protected static SimpleType simple(Binding binding, String local) {
    return (SimpleType) type(binding.schema(), local);
  }

  private static Type type(Schema schema, String local) {
    return schema.types().stream()
        .filter(type -> type.name().filter(name -> name.local().equals(local)).isPresent())
        .findFirst()
        .orElseThrow();
  }
}
