/* Parsers of two schemas, in two modes, live in one program. */
#include <string.h>

#include "mesh.h"
#include "program.h"
#include "track.h"

int main(void) {
  const char *xml = "<mesh xmlns='urn:xscream:mesh'><node><x>1</x><y>2</y><value>0.5</value></node></mesh>";
  xs_parser *mesh = xs_parser_new(&mesh_schema, NULL), *track = xs_parser_new(&track_schema, NULL);
  EXPECT(!xs_parse(mesh, xml, strlen(xml)));
  EXPECT(!strcmp(xs_error_rule(xs_parse(track, xml, strlen(xml))), "unknown-root"));
  EXPECT(mesh_as_Mesh(xs_root(mesh))->node.items[0].y == 2);
  xs_parser_free(mesh);
  xs_parser_free(track);
}
