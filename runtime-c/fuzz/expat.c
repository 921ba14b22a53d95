/* Expat as the judge of well-formedness, outside the places where the two are meant to differ. */
#include <expat.h>

#include "oracles.h"

static bool holds(xs_string text, const char *word) {
  for (size_t i = 0; i + strlen(word) <= text.size; i++)
    if (!memcmp(text.data + i, word, strlen(word))) return true;
  return false;
}

/* Expat's names are those of XML's fourth edition, so it refuses more characters in them. */
static bool is_old_name_rule(XML_Parser expat, xs_string document) {
  size_t at = (size_t)XML_GetCurrentByteIndex(expat);
  return XML_GetErrorCode(expat) == XML_ERROR_INVALID_TOKEN && at < document.size &&
         (unsigned char)document.data[at] >= 0x80;
}

/* Expat skips the entities that it cannot read. It takes any version, and checks less of what it does not use. */
static bool is_stricter_on_purpose(const xs_error *error) {
  const char *rule = xs_error_rule(error), *message = xs_error_message(error);
  return xs_error_code(error) == XS_LIMIT || !strcmp(rule, "external-entity") || strstr(message, "is never read") ||
         strstr(message, "is no value for version");
}

/* After a parameter entity that it did not read, Expat no longer looks inside the literals of declarations. */
static bool is_in_ignored_declaration(const xs_parser *parser, const xs_error *error) {
  return !xs_dtd_is_complete(&parser->reader.validator.xml.dtd) && !*xs_error_path(error);
}

void compare_with_expat(const xs_schema *any, xs_string document) {
  xs_parser *parser = xs_parser_new(any, &(xs_options){.max_entity_expansion = 4096});
  XML_Parser expat = XML_ParserCreateNS(NULL, '\1');
  require(parser && expat, "memory");
  const xs_error *error = xs_parse(parser, document.data, document.size);

  /* The two know different encodings by different names. */
  bool is_plain = !parser->reader.validator.xml.encoding && !(error && !strcmp(xs_error_rule(error), "encoding")) &&
                  !holds(document, "encoding");
  if (is_plain && !(error && is_stricter_on_purpose(error))) {
    XML_SetParamEntityParsing(expat, XML_PARAM_ENTITY_PARSING_ALWAYS);
    bool accepts = XML_Parse(expat, document.data, (int)document.size, XML_TRUE) == XML_STATUS_OK;
    if (error) require(!accepts || is_in_ignored_declaration(parser, error), xs_error_message(error));
    if (!error && !accepts) require(is_old_name_rule(expat, document), XML_ErrorString(XML_GetErrorCode(expat)));
  }
  XML_ParserFree(expat);
  xs_parser_free(parser);
}
