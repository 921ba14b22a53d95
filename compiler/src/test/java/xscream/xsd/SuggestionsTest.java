package xscream.xsd;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SuggestionsTest extends SchemaFiles {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          type='Adress'              | did you mean 'Address'?
          type='address'             | did you mean 'Address'?
          type='xs:datetime'         | did you mean 'xs:dateTime'?
          type='string'              | did you mean 'xs:string'?
          type='xs:Address'          | did you mean 'Address'?
          substitutionGroup='haed'   | did you mean 'head'?
          type='haed'                | ""
          type='Unlike'              | ""
          type='Address' xmlns=''    | there is one in 'urn:t', which has no prefix here
          type='u:T' xmlns:u='urn:other' | no schema for 'urn:other' was read: give its file as the \
          import's schemaLocation, or on the command line
          """)
  void unresolvedReferenceGetsItsLikelyCause(String attributes, String hint) throws IOException {
    String body =
        "<xs:complexType name='Address'/><xs:element name='head'/><xs:element name='e' %s/>";
    String message = failure(document("s.xsd", "urn:t", body.formatted(attributes)));
    assertEquals(hint, message.replaceFirst("^[^;]*(; | (?=\\[))(.*?) ?\\[src-resolve.*", "$2"));
  }
}
