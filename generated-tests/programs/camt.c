/* Prints the entries of bank statements as CSV. One parser takes two versions of camt.053. */
#include "camt.h"

#include "program.h"

static void row(const char *direction, xs_decimal value, xs_string currency) {
  char amount[32];
  xs_decimal_to_text(value, amount, sizeof amount);
  printf("%s,%s,%.*s\n", direction, amount, XS_PRINT(currency));
}

static void rows02(const camt02_AccountStatement2 *statement) {
  for (size_t i = 0; i < statement->ntry.count; i++) {
    const camt02_ReportEntry2 *entry = &statement->ntry.items[i];
    row(camt02_CreditDebitCode_name(entry->cdt_dbt_ind), entry->amt.value, entry->amt.ccy);
  }
}

static void rows08(const camt08_AccountStatement9 *statement) {
  for (size_t i = 0; i < statement->ntry.count; i++) {
    const camt08_ReportEntry10 *entry = &statement->ntry.items[i];
    row(camt08_CreditDebitCode_name(entry->cdt_dbt_ind), entry->amt.value, entry->amt.ccy);
  }
}

static void to_csv(xs_any root) {
  const camt02_Document *v2 = camt02_as_Document(root);
  const camt08_Document *v8 = camt08_as_Document(root);
  for (size_t i = 0; v2 && i < v2->bk_to_cstmr_stmt.stmt.count; i++) rows02(&v2->bk_to_cstmr_stmt.stmt.items[i]);
  for (size_t i = 0; v8 && i < v8->bk_to_cstmr_stmt.stmt.count; i++) rows08(&v8->bk_to_cstmr_stmt.stmt.items[i]);
}

int main(int argc, char **argv) { return argc < 2 || for_each_root(&camt_schema, argv, to_csv); }
