/* Builds a payment with plain initializers, and writes it. usage: pain FILE IBAN */
#include "pain.h"

#include <time.h>

struct order {
  const char *id, *from_iban, *to_iban;
  int64_t cents;
  xs_date due;
};

static const xs_error *pay(xs_writer *writer, const struct order *order, time_t now, const char *path) {
  pain_CreditTransferTransaction34 transfer = {
      .pmt_id.end_to_end_id = xs_str(order->id),
      .amt.instd_amt =
          &(pain_ActiveOrHistoricCurrencyAndAmount){.value = xs_decimal_make(order->cents, 2), .ccy = xs_str("EUR")},
      .cdtr_acct = &(pain_CashAccount38){.id.iban = xs_str(order->to_iban)}};
  pain_PaymentInstruction30 payment = {.pmt_inf_id = xs_str(order->id),
                                       .pmt_mtd = pain_PaymentMethod3Code_TRF,
                                       .reqd_exctn_dt = {.has_dt = true, .dt = order->due},
                                       .dbtr_acct.id.iban = xs_str(order->from_iban),
                                       .cdt_trf_tx_inf = {&transfer, 1}};
  pain_Document document = {
      .cstmr_cdt_trf_initn = {
          .grp_hdr = {.msg_id = xs_str(order->id), .cre_dt_tm = xs_date_time_from_unix(now), .nb_of_txs = xs_str("1")},
          .pmt_inf = {&payment, 1}}};
  return xs_write_file(writer, pain_any_Document(pain_id_Document, &document), path);
}

int main(int argc, char **argv) {
  if (argc != 3) return 2;
  struct order order = {"R&D <7>", "DE02120300000000202051", argv[2], 1999, {.year = 2027, .month = 1, .day = 4}};
  xs_writer *writer = xs_writer_new(&pain_schema, &(xs_writer_options){.format = XS_INDENTED});
  const xs_error *error = pay(writer, &order, time(NULL), argv[1]);
  if (error) xs_error_print(stderr, argv[1], error);
  xs_writer_free(writer);
  return error != NULL;
}
