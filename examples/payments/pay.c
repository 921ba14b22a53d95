/* Builds a payment file from a CSV file. It reports every bad row, and writes nothing if there is one. */
#include <string.h>
#include <time.h>

#include "csv.h"
#include "pain.h"

enum { REFERENCE, NAME, IBAN, AMOUNT, COLUMNS };

typedef struct job {
  const char *csv_path;
  xs_document *document;
  pain_Header *header;
  pain_Batch *batch;
  bool has_bad_rows;
} job;

static xs_string number_text(job *job, unsigned long number) {
  char text[32];
  snprintf(text, sizeof text, "%lu", number);
  return xs_document_copy(job->document, xs_str(text));
}

/* Each of these two is false without memory. */
static bool start_order(job *job) {
  pain_Document *order = pain_edit_Document(xs_document_root(job->document));
  job->batch = order ? XS_APPEND(job->document, order->cstmr_cdt_trf_initn.pmt_inf) : NULL;
  if (!job->batch) return false;
  job->header = &order->cstmr_cdt_trf_initn.grp_hdr;
  job->header->msg_id = job->batch->pmt_inf_id = xs_str("SUPPLIERS");
  job->header->cre_dt_tm = xs_date_time_from_unix(time(NULL));
  job->header->has_ctrl_sum = true;
  job->header->initg_pty.nm = job->batch->dbtr.nm = xs_str("The Tea Shop");
  job->batch->pmt_mtd = pain_Method_TRF;
  job->batch->dbtr_acct.id.iban = xs_str("DE02100100100006820101");
  job->batch->reqd_exctn_dt = xs_date_from_unix(time(NULL));
  return xs_date_add_days(&job->batch->reqd_exctn_dt, 2);
}

static bool add_transfer(job *job, const csv_row *row) {
  xs_document *document = job->document;
  pain_Transfer *transfer = XS_APPEND(document, job->batch->cdt_trf_tx_inf);
  if (!transfer || !XS_ENSURE(document, transfer->amt.instd_amt) || !XS_ENSURE(document, transfer->cdtr) ||
      !XS_ENSURE(document, transfer->cdtr_acct))
    return false;
  transfer->pmt_id.instr_id = number_text(job, row->line);
  transfer->pmt_id.end_to_end_id = xs_document_copy(document, row->cells[REFERENCE]);
  transfer->cdtr->nm = xs_document_copy(document, row->cells[NAME]);
  transfer->cdtr_acct->id.iban = xs_document_copy(document, row->cells[IBAN]);
  transfer->amt.instd_amt->ccy = xs_str("EUR");

  xs_decimal amount;
  if (xs_decimal_from_text(&amount, row->cells[AMOUNT]) && xs_decimal_add(&job->header->ctrl_sum, amount)) {
    return xs_decimal_add(&transfer->amt.instd_amt->value, amount);
  }
  fprintf(stderr, "%s:%lu: \"%.*s\" is no amount\n", job->csv_path, row->line, XS_PRINT(row->cells[AMOUNT]));
  job->has_bad_rows = true;
  return true;
}

static bool read_rows(job *job, FILE *file) {
  csv_row row = {0};
  while (csv_read(file, &row)) {
    if (row.count != COLUMNS) {
      fprintf(stderr, "%s:%lu: expected reference, name, iban and amount\n", job->csv_path, row.line);
      job->has_bad_rows = true;
    } else if (!xs_string_is(row.cells[REFERENCE], "reference") && !add_transfer(job, &row)) {
      return false;
    }
  }
  job->header->nb_of_txs = number_text(job, job->batch->cdt_trf_tx_inf.count);
  return !ferror(file);
}

/* The schema judges the rest. An error's path says which transfer it is in, and that knows its row. */
static bool report(void *user, const xs_error *error) {
  const job *job = user;
  const char *step = strstr(xs_error_path(error), "/CdtTrfTxInf[");
  uint64_t number = 0;
  if (step) {
    step = strchr(step, '[') + 1;
    xs_unsigned_from_text(&number, (xs_string){step, strcspn(step, "]")});
  }
  xs_string row = number ? job->batch->cdt_trf_tx_inf.items[number - 1].pmt_id.instr_id : xs_str("");
  fprintf(stderr, "%s%s%.*s: %s\n", job->csv_path, number ? ":" : "", XS_PRINT(row), xs_error_message(error));
  return true;
}

static bool write_order(job *job, const char *path) {
  xs_any root = xs_document_root(job->document);
  char location[256];
  snprintf(location, sizeof location, "%.*s payments.xsd", XS_PRINT(root.name->ns));
  xs_writer_options options = {.format = XS_INDENTED, .schema_location = location, .on_error = report, .user = job};
  xs_writer *writer = xs_writer_new(&pain_schema, &options);
  bool is_valid = !(job->has_bad_rows ? xs_write(writer, root) : xs_write_file(writer, root, path));
  xs_writer_free(writer);
  return is_valid && !job->has_bad_rows;
}

int main(int argc, char **argv) {
  if (argc != 3) {
    fputs("usage: pay ROWS.csv PAYMENTS.xml\n", stderr);
    return 2;
  }
  job job = {.csv_path = argv[1], .document = xs_document_new(&pain_schema, pain_id_Document, NULL)};
  FILE *file = fopen(job.csv_path, "rb");
  int status = 2;
  if (file && start_order(&job) && read_rows(&job, file))
    status = write_order(&job, argv[2]) ? 0 : 1;
  else
    perror(job.csv_path);
  if (file) fclose(file);
  xs_document_free(job.document);
  return status;
}
