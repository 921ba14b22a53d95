/* Prints the distance, the climb and the heart rates of each segment of a GPX track. */
#include "gpx.h"

#include <math.h>

#include "program.h"

#define GARMIN "http://www.garmin.com/xmlschemas/TrackPointExtension/v1"

static double radians(xs_decimal degrees) { return xs_decimal_to_double(degrees) * acos(-1) / 180; }

static double great_circle(const gpx_WptType *from, const gpx_WptType *to) {
  double north = sin((radians(to->lat) - radians(from->lat)) / 2);
  double east = sin((radians(to->lon) - radians(from->lon)) / 2);
  return 2 * 6371000 * asin(sqrt(north * north + cos(radians(from->lat)) * cos(radians(to->lat)) * east * east));
}

static void report(const gpx_TrksegType *segment) {
  double distance = 0, climb = 0;
  for (size_t i = 0; i < segment->trkpt.count; i++) {
    const gpx_WptType *to = &segment->trkpt.items[i], *from = i ? to - 1 : to;
    distance += great_circle(from, to);
    if (from->has_ele && to->has_ele) climb += fmax(0, xs_decimal_to_double(to->ele) - xs_decimal_to_double(from->ele));
    for (size_t k = 0; to->extensions && k < to->extensions->any.count; k++) {
      const xs_node *hr = xs_node_child(xs_as_node(to->extensions->any.items[k]), GARMIN, "hr");
      if (hr) printf("pulse %.*s\n", XS_PRINT(xs_node_text(hr)));
    }
  }
  printf("%.0f m, %.0f m up\n", distance, climb);
}

static void show(xs_any root) {
  const gpx_GpxType *gpx = gpx_as_GpxType(root);
  for (size_t t = 0; gpx && t < gpx->trk.count; t++)
    for (size_t s = 0; s < gpx->trk.items[t].trkseg.count; s++) report(&gpx->trk.items[t].trkseg.items[s]);
}

int main(int argc, char **argv) { return argc < 2 || for_each_root(&gpx_schema, argv, show); }
