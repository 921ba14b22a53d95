/* Prints the quantities and codes that a clinical document's entries observe. xsi:type says which each value is. */
#include "cda.h"

#include "program.h"

static void show_value(xs_any value) {
  const cda_PQ *quantity = cda_as_PQ(value); /* also IVL_PQ, which extends it */
  const cda_CD *coded = cda_as_CD(value);    /* also CE, CV and CS, which restrict it */
  if (quantity && quantity->value.kind == cda_Real_decimal)
    printf("%g %.*s\n", xs_decimal_to_double(quantity->value.decimal), XS_PRINT(quantity->unit));
  if (coded && coded->code.data) printf("%.*s\n", XS_PRINT(coded->code));
}

static void show_section(const cda_POCD_MT000040_Section *section) {
  for (size_t i = 0; i < section->entry.count; i++) {
    const cda_POCD_MT000040_Observation *observation = section->entry.items[i].observation;
    for (size_t k = 0; observation && k < observation->value.count; k++) show_value(observation->value.items[k]);
  }
  for (size_t i = 0; i < section->component.count; i++) show_section(&section->component.items[i].section);
}

static void show(xs_any root) {
  const cda_POCD_MT000040_ClinicalDocument *document = cda_as_POCD_MT000040_ClinicalDocument(root);
  const cda_POCD_MT000040_StructuredBody *body = document ? document->component.structured_body : NULL;
  for (size_t i = 0; body && i < body->component.count; i++) show_section(&body->component.items[i].section);
}

int main(int argc, char **argv) { return argc < 2 || for_each_root(&cda_schema, argv, show); }
