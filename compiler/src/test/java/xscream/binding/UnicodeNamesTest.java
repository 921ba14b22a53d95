package xscream.binding;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnicodeNamesTest {
  @ParameterizedTest
  @CsvSource({
    "ДатаВыпуска, дата_выпуска, ДатаВыпуска",
    "дата-выпуска, дата_выпуска, ДатаВыпуска",
    "größe, größe, Größe",
    "cafe\u0301, café, Café",
    "名前, 名前, 名前",
    "नाम, नाम, नाम",
    "٣a, x٣a, X٣a",
    "a·b, au00b7b, Au00b7b"
  })
  void lettersStay(String name, String field, String type) {
    assertEquals(field, Spelling.UNICODE.field(name));
    assertEquals(type, Spelling.UNICODE.type(List.of(name)));
  }
}
