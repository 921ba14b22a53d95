/* The names of a names file replace the generated ones. */
#include <string.h>

#include "program.h"
#include "t.h"

int main(void) {
  xs_parser *parser = xs_parser_new(&t_schema, NULL);
  EXPECT(!xs_parse_file(parser, "documents-keep-their-names.xml"));
  const entry *root = t_as_entry(xs_root(parser));
  EXPECT(root->has_amount && root->amount == 5 && root->ind == CREDIT && !strcmp(t_Cd_name(CREDIT), "CRDT"));
  EXPECT(!t_Cd_name((t_Cd)0) && !xs_is_missing(parser, &root->amount, AMOUNT_ID));
  xs_parser_free(parser);
}
