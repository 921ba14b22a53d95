/* Prints the points of a KML document, going through substitution groups. */
#include "kml.h"

#include "program.h"

static void visit(xs_any feature) {
  const kml_DocumentType *document = kml_as_DocumentType(feature);
  const kml_FolderType *folder = kml_as_FolderType(feature);
  const kml_PlacemarkType *mark = kml_as_PlacemarkType(feature);
  const kml_PointType *point = mark ? kml_as_PointType(mark->abstract_geometry_group) : NULL;
  if (point && point->coordinates.count)
    printf("%.*s at %.*s\n", XS_PRINT(mark->base.name), XS_PRINT(point->coordinates.items[0]));
  for (size_t i = 0; document && i < document->abstract_feature_group.count; i++)
    visit(document->abstract_feature_group.items[i]);
  for (size_t i = 0; folder && i < folder->abstract_feature_group.count; i++)
    visit(folder->abstract_feature_group.items[i]);
}

static void show(xs_any root) {
  const kml_KmlType *kml = kml_as_KmlType(root);
  visit(kml ? kml->abstract_feature_group : root);
}

int main(int argc, char **argv) { return argc < 2 || for_each_root(&kml_schema, argv, show); }
