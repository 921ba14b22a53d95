/* Sums the credits and debits of bank statements from events. An id names a declaration, so no balance is counted. */
#include "camt.h"
#include "program.h"

struct totals {
  xs_decimal last, credit, debit;
};

static bool add_up(void *user, const xs_event *event) {
  struct totals *totals = user;
  if (event->kind != XS_END) return true;
  if (event->id == camt02_id_ReportEntry2_Amt || event->id == camt08_id_ReportEntry10_Amt)
    totals->last = event->value.decimal;
  bool old = event->id == camt02_id_ReportEntry2_CdtDbtInd;
  if (!old && event->id != camt08_id_ReportEntry10_CdtDbtInd) return true;
  bool credit = event->value.enumerator == (old ? (int)camt02_CreditDebitCode_CRDT : (int)camt08_CreditDebitCode_CRDT);
  return xs_decimal_add(credit ? &totals->credit : &totals->debit, totals->last);
}

int main(int argc, char **argv) {
  struct totals totals = {0};
  xs_parser *parser = xs_parser_new(&camt_schema, &(xs_options){.on_event = add_up, .user = &totals});
  for (int i = 1; i < argc; i++) EXPECT(!xs_parse_file(parser, argv[i]));
  xs_parser_free(parser);
  char credit[32], debit[32];
  xs_decimal_to_text(totals.credit, credit, sizeof credit);
  xs_decimal_to_text(totals.debit, debit, sizeof debit);
  printf("credit %s, debit %s\n", credit, debit);
}
