/* Judges the value of an element or attribute, and says what is wrong with it. SPDX-License-Identifier: MIT-0 */
#include "xs_assertions.h"
#include "xs_compare.h"
#include "xs_ids.h"
#include "xs_report.h"
#include "xs_simple.h"

enum { MOST_CHOICES_LISTED = 8 };

static const char *rule_of(const xs_fault *fault) {
  const xs_simple *type = fault->type;
  switch (fault->kind) {
    case XS_FAULT_TOO_LARGE: return "value-range";
    case XS_FAULT_ENTITY: return "entity";
    case XS_FAULT_LENGTH:
      if (type->min_length == type->max_length) return "length";
      return fault->count < type->min_length ? "minLength" : "maxLength";
    case XS_FAULT_PATTERN: return "pattern";
    case XS_FAULT_TIMEZONE: return "explicitTimezone";
    case XS_FAULT_ENUMERATION: return "enumeration";
    case XS_FAULT_MIN: return type->min_exclusive ? "minExclusive" : "minInclusive";
    case XS_FAULT_MAX: return type->max_exclusive ? "maxExclusive" : "maxInclusive";
    case XS_FAULT_TOTAL_DIGITS: return "totalDigits";
    case XS_FAULT_FRACTION_DIGITS: return "fractionDigits";
    default: return "type";
  }
}

/* How the type is spelled, where people often get it wrong. */
static const char *hint_for(const xs_simple *type) {
  static const char *const hints[XS_UNION + 1] = {
      [XS_BOOLEAN] = " (true, false, 1 or 0, in lower case)",
      [XS_INTEGER] = " (digits only)",
      [XS_UNSIGNED] = " (digits only)",
      [XS_DECIMAL] = " (such as -1234.5: a point, and no comma or exponent)",
      [XS_FLOAT] = " (such as -1234.5 or 1.2E3, with a point and no comma; or INF, -INF, NaN)",
      [XS_DOUBLE] = " (such as -1234.5 or 1.2E3, with a point and no comma; or INF, -INF, NaN)",
      [XS_DURATION] = " (such as P1Y2M3DT4H5M6S)",
      [XS_DATE_TIME] = " (YYYY-MM-DDThh:mm:ss, on a day that exists)",
      [XS_TIME] = " (hh:mm:ss)",
      [XS_DATE] = " (YYYY-MM-DD, a day that exists)",
      [XS_G_YEAR_MONTH] = " (YYYY-MM)",
      [XS_G_YEAR] = " (YYYY)",
      [XS_G_MONTH_DAY] = " (--MM-DD)",
      [XS_G_DAY] = " (---DD)",
      [XS_G_MONTH] = " (--MM)"};
  const char *hint = hints[type->syntax == XS_SYNTAX_INTEGER ? XS_INTEGER : type->kind];
  return hint ? hint : "";
}

static void add_length(xs_error *error, const xs_fault *fault) {
  const xs_simple *type = fault->type;
  bool too_short = fault->count < type->min_length;
  uint64_t bound = too_short ? type->min_length : type->max_length;
  const char *unit = type->kind == XS_LIST ? "item" : "byte";
  const char *relation = too_short ? "at least" : "at most";
  xs_error_add(error, "have %[%s %u %s%s%], but has %(%u%)",
               type->min_length == type->max_length ? "exactly" : relation, bound,
               type->kind <= XS_URI ? "character" : unit, bound == 1 ? "" : "s", fault->count);
}

static void add_choices(xs_error *error, const xs_simple *type) {
  if (XS_HAS(XSD11) && type->kind == XS_NOTATION && !type->choice_count) {
    xs_error_add(error, "have %[a type that lists its notations%], which xs:NOTATION itself does not");
    return;
  }
  xs_error_add(error, "be %[one of ");
  for (uint32_t i = 0; i < type->choice_count && i < MOST_CHOICES_LISTED; i++)
    xs_error_add(error, "%s\"%S\"", i ? ", " : "", type->names ? type->names[i] : type->choices[i].text);
  if (type->choice_count > MOST_CHOICES_LISTED)
    xs_error_add(error, " and %u more", (uint64_t)(type->choice_count - MOST_CHOICES_LISTED));
  xs_error_add(error, type->choice_count ? "%]" : "no values%]");
}

static void add_members(xs_error *error, const xs_simple *type) {
  xs_error_add(error, type->member_count ? "be %[a value of " : "be %[absent, since its type is xs:error");
  for (uint32_t i = 0; i < type->member_count && i < MOST_CHOICES_LISTED; i++) {
    const xs_type *member = type->members[i];
    xs_error_add(error, "%s%S", i ? " or " : "",
                 member->name.local.data ? member->name.local : xs_str(member->simple->label));
  }
  xs_error_add(error, type->member_count > MOST_CHOICES_LISTED ? " or others%]" : "%]");
}

static void add_demand(xs_error *error, const xs_fault *fault) {
  const xs_simple *type = fault->type;
  switch (fault->kind) {
    case XS_FAULT_TOO_LARGE:
      xs_error_add(error, "be %[within the range that xscream holds for %s%]", type->label);
      break;
    case XS_FAULT_PREFIX: xs_error_add(error, "have %[a declared prefix%]"); break;
    case XS_FAULT_UNION: add_members(error, type); break;
    case XS_FAULT_ENTITY: xs_error_add(error, "name %[an unparsed entity of the internal DTD subset%]"); break;
    case XS_FAULT_PATTERN: xs_error_add(error, "match %[the pattern %S%]", fault->pattern->source); break;
    case XS_FAULT_TIMEZONE:
      xs_error_add(error, "have %[%s time zone%]", type->timezone == XS_TIMEZONE_REQUIRED ? "a" : "no");
      break;
    case XS_FAULT_ENUMERATION: add_choices(error, type); break;
    case XS_FAULT_MIN:
      xs_error_add(error, "be %[%s %S%]", type->min_exclusive ? "more than" : "at least", type->min->text);
      break;
    case XS_FAULT_MAX:
      xs_error_add(error, "be %[%s %S%]", type->max_exclusive ? "less than" : "at most", type->max->text);
      break;
    case XS_FAULT_TOTAL_DIGITS: xs_error_add(error, "have %[at most %u digits%]", (uint64_t)type->total_digits); break;
    case XS_FAULT_FRACTION_DIGITS:
      xs_error_add(error, "have %[at most %u digits after the point%]", (uint64_t)type->fraction_digits - 1);
      break;
    default: xs_error_add(error, "be %[an %s%]%s", type->label, hint_for(type)); break;
  }
}

bool xs_report_fault(xs_validator *validator, const xs_subject *subject, const xs_fault *fault) {
  if (XS_HAS(XSD11) && validator->error.code == XS_LIMIT) return false;
  if (fault->kind == XS_FAULT_MEMORY) return xs_out_of_memory(validator);
  if (XS_HAS(XSD11) && fault->kind == XS_FAULT_ASSERTION)
    return xs_evaluator_of(validator)->refuse_value(validator, subject, fault);
  xs_error *error = xs_begin_invalid(validator, rule_of(fault), subject->at, subject->source);
  bool of_item = subject->type->kind == XS_LIST && fault->type != subject->type;
  xs_error_add(error, "%s%S must ", of_item ? "each item of " : "", subject->name->local);
  if (!XS_HAS(EXPLANATIONS)) {
    xs_error_add(error, "be valid");
  } else if (fault->kind == XS_FAULT_LENGTH) {
    add_length(error, fault);
  } else {
    add_demand(error, fault);
    if (!fault->text.size)
      xs_error_add(error, ", but is empty");
    else
      xs_error_add(error, fault->kind >= XS_FAULT_MIN ? ", but is %(%S%)" : ", but is \"%(%S%)\"", fault->text);
  }
  if (fault->kind != XS_FAULT_TOO_LARGE) return xs_recover(validator);
  error->code = XS_LIMIT;
  return false;
}

bool xs_check_default(xs_validator *validator, const xs_subject *subject, const xs_value *value) {
  return !subject->type->needs_document || xs_note_ids(validator, subject, value);
}

bool xs_check_value(xs_validator *validator, const xs_subject *subject, xs_string text, xs_value *value) {
  xs_fault fault;
  if (XS_UNLIKELY(!xs_read_value(validator, subject->type, text, value, &fault))) {
    if (fault.kind < XS_FAULT_LENGTH) *value = (xs_value){.text = text};
    return xs_report_fault(validator, subject, &fault);
  }
  if (subject->fixed && !xs_value_equal(value, subject->fixed))
    return xs_invalid(validator, "fixed", subject->at, subject->source, "%S is fixed at \"%[%S%]\", but is \"%(%S%)\"",
                      subject->name->local, subject->fixed->text, value->text);
  return xs_check_default(validator, subject, value);
}
