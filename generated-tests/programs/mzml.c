/* The spectra of an mzML file, one by one and on two threads. */
#include "mzml.h"

#include "program.h"

static bool on_spectrum(void *user, const xs_record *record) {
  (void)user;
  const mzml_SpectrumType *spectrum = mzml_as_SpectrumType(record->element);
  if (!spectrum || !spectrum->binary_data_array_list) return true;
  const mzml_MzMLType *head = mzml_as_MzMLType(xs_record_ancestor(record, mzml_id_mzML)); /* as read so far */
  xs_bytes peaks = spectrum->binary_data_array_list->binary_data_array.items[0].binary;   /* already decoded */
  int64_t index = 0, sum = 0;
  EXPECT(xs_decimal_to_int64(spectrum->index, 0, &index));
  for (size_t i = 0; i < peaks.size; i++) sum += peaks.data[i];
  printf("%.*s %lld: %zu bytes, sum %lld\n", XS_PRINT(head->run.id), (long long)index, peaks.size, (long long)sum);
  return true;
}

int main(int argc, char **argv) {
  /* Chromatograms and index offsets are records too, or they would pile up. */
  static const xs_id records[] = {mzml_id_SpectrumListType_spectrum, mzml_id_ChromatogramListType_chromatogram,
                                  mzml_id_IndexType_offset, 0};
  EXPECT(argc == 2);
  xs_parser *parser =
      xs_parser_new(&mzml_schema, &(xs_options){.threads = 2, .records = records, .on_record = on_spectrum});
  const xs_error *error = xs_parse_file(parser, argv[1]);
  int status = error != NULL;
  if (error) xs_error_print(stderr, argv[1], error);
  xs_parser_free(parser);
  return status;
}
