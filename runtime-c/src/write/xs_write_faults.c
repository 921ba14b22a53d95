/* A writer's own faults, and going on after errors. SPDX-License-Identifier: MIT-0
   The parser that reads back knows the path of a fault, once it has read up to it. */
#include "xs_report.h"
#include "xs_writer.h"

bool xs_refuse(xs_writer *writer, const char *rule, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  xs_error_begin(&writer->fault, XS_INVALID, rule, NULL);
  xs_error_add_list(&writer->fault, format, arguments);
  va_end(arguments);
  return false;
}

bool xs_refuse_character(xs_writer *writer, const char *p, const char *end) {
  uint32_t c = 0;
  if (xs_decode_utf8(p, end, &c) > 0)
    return xs_refuse(writer, "character", "the character %(0x%x%) is not allowed in XML", (uint64_t)c);
  return xs_refuse(writer, "encoding", "byte %(0x%x%) of a string is not valid %[UTF-8%]", (uint64_t)(unsigned char)*p);
}

bool xs_pass_error(void *user, const xs_error *error) {
  xs_writer *writer = user;
  xs_validator *validator = writer->validator;
  validator->error.position = validator->first_error.position = (xs_position){0};
  if (!writer->is_muted) return writer->options.on_error(writer->options.user, error);
  if (error->code == XS_INVALID && --validator->error_count == 0) validator->first_error.code = 0;
  return true;
}

static bool read_what_is_written(xs_writer *writer) {
  bool is_read = writer->encoder->text(writer, XS_STR("")) && xs_read_back(writer);
  xs_let_go(writer);
  return is_read;
}

/* The same for the bare tags that stand in for a faulty element, whose errors are none of the user's. */
static bool read_stand_in(xs_writer *writer) {
  writer->is_muted = true;
  bool is_read = read_what_is_written(writer);
  writer->is_muted = false;
  return is_read;
}

typedef enum fault_place { EARLIER_ERROR, IN_ITS_ELEMENT, NEAR_ITS_ELEMENT } fault_place;

/* Leaves the fault as the validator's error, unless an earlier one is found on the way. */
static fault_place read_up_to_fault(xs_writer *writer) {
  xs_error fault = writer->fault;
  const xs_name *element = writer->element, *attribute = writer->attribute;
  if (element) {
    writer->out.size = writer->element_start;
    writer->levels.size = writer->element_depth * sizeof(xs_level);
  }
  writer->attributes.size = 0;
  bool is_reached = fault.code == XS_INVALID && read_what_is_written(writer);
  if (writer->error) return EARLIER_ERROR;
  if (is_reached && element) is_reached = xs_open_out(writer, &(xs_start){.name = element}) && read_stand_in(writer);
  writer->validator->error = fault;
  writer->validator->attribute = attribute;
  return is_reached ? IN_ITS_ELEMENT : NEAR_ITS_ELEMENT;
}

static bool end_with_error(xs_writer *writer) {
  xs_report_last(writer->validator);
  writer->error = &writer->validator->error;
  return false;
}

void xs_place_fault(xs_writer *writer) {
  if (read_up_to_fault(writer) != EARLIER_ERROR) end_with_error(writer);
}

bool xs_skip_fault(xs_writer *writer, size_t least_depth) {
  if (!writer->options.on_error || writer->error || writer->fault.code != XS_INVALID || writer->encoder->is_binary)
    return false;
  fault_place place = read_up_to_fault(writer);
  if (place == EARLIER_ERROR) return false;
  if (place != IN_ITS_ELEMENT || xs_level_count(writer) <= least_depth || !xs_recover(writer->validator))
    return end_with_error(writer);
  writer->validator->attribute = NULL;
  return xs_close_out(writer, NULL) && read_stand_in(writer);
}
