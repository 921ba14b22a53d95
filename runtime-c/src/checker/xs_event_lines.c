/* Events as lines of text. SPDX-License-Identifier: MIT-0 */
#include "xs_check.h"
#include "xs_json.h"

void xs_end_event_text(xs_event_lines *lines) {
  if (lines->in_text) fputs("\"\n", lines->out);
  lines->in_text = false;
}

void xs_print_event(xs_event_lines *lines, const xs_event *event) {
  FILE *out = lines->out;
  if (event->kind == XS_TEXT) {
    if (!lines->in_text) fputs("text \"", out);
    lines->in_text = true;
    xs_json_escape(out, event->text);
  }
  if (event->kind != XS_START && event->kind != XS_END) return;
  xs_end_event_text(lines);
  fputs(event->kind == XS_START ? "start " : "end ", out);
  xs_json_escape_name(out, event->name);
  fputc('\n', out);
  for (size_t i = 0; event->kind == XS_START && i < event->attributes.count; i++) {
    fputs("attribute ", out);
    xs_json_escape_name(out, event->attributes.items[i].name);
    fputs(" \"", out);
    xs_json_escape(out, event->attributes.items[i].value.text);
    fputs("\"\n", out);
  }
}
