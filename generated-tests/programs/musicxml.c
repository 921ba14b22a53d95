/* Prints the notes and the steps back of a score, whose order carries the meaning. */
#include "mx.h"
#include "program.h"

static void sound(const mx_Note *note) {
  if (note->pitch)
    printf("%s%d", mx_Step_name(note->pitch->step), note->pitch->octave);
  else
    printf("rest");
  printf(" %g%s\n", xs_decimal_to_double(note->duration), note->chord.id ? " in a chord" : "");
}

static void play(const mx_ScorePartwise_Part_Measure *measure) {
  for (size_t i = 0; i < measure->content.count; i++) {
    const mx_MusicData_Item *item = &measure->content.items[i];
    if (item->id == mx_id_MusicData_backup) printf("back %g\n", xs_decimal_to_double(item->backup->duration));
    if (item->id == mx_id_MusicData_note && item->note->has_duration) sound(item->note); /* grace notes have none */
  }
}

static void show(xs_any root) {
  const mx_ScorePartwise *score = mx_as_ScorePartwise(root);
  for (size_t p = 0; score && p < score->part.count; p++)
    for (size_t m = 0; m < score->part.items[p].measure.count; m++) play(&score->part.items[p].measure.items[m]);
}

int main(int argc, char **argv) { return argc < 2 || for_each_root(&mx_schema, argv, show); }
