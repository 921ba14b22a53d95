package xscream.binding;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpellingTest {
  @ParameterizedTest
  @CsvSource({
    "CdtDbtInd, cdt_dbt_ind",
    "IBAN, iban",
    "XMLName, xml_name",
    "URLs, urls",
    "default-x, default_x",
    "__LINE__, line",
    "_, x",
    "_1, x1",
    "café, cafe",
    "名, u540d"
  })
  void fieldsAreSnakeCase(String name, String field) {
    assertEquals(field, Spelling.ASCII.field(name));
  }

  @ParameterizedTest
  @CsvSource({
    "score-partwise, ScorePartwise",
    "score-partwise/part, ScorePartwise_Part",
    "IVL_PQ, IVL_PQ",
    "POCD_MT000040.Section, POCD_MT000040_Section",
    "_x, X_x"
  })
  void typesKeepTheirSpelling(String path, String type) {
    assertEquals(type, Spelling.ASCII.type(List.of(path.split("/", -1))));
  }

  @ParameterizedTest
  @CsvSource({"A+, A_plus", "<=, lt_eq", "1.5, 1_dot_5", "😀, u1f600"})
  void signsBecomeWords(String text, String word) {
    assertEquals(word, Spelling.ASCII.withSigns(text));
  }

  @ParameterizedTest
  @CsvSource({
    "http://www.opengis.net/kml/2.2, kml_2_2",
    "urn:hl7-org:v3, v3",
    "'', local",
    "::, local"
  })
  void namespacesGoByTheirLastWord(String uri, String word) {
    assertEquals(word, Spelling.ASCII.namespace(uri));
  }
}
