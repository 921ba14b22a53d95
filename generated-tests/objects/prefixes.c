/* Writes each document again, with the prefixes of its schema. */
#include "program.h"
#include "t.h"

static void write_again(xs_any root) {
  xs_writer *writer = xs_writer_new(&t_schema, &(xs_writer_options){.schema_prefixes = true});
  EXPECT(!xs_write(writer, root));
  fwrite(xs_written(writer).data, 1, xs_written(writer).size, stdout);
  xs_writer_free(writer);
}

int main(int argc, char **argv) { return argc < 2 || for_each_root(&t_schema, argv, write_again); }
