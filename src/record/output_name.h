/* What the name of an output promises, by its extension. One of compression may follow that. */
#ifndef RECUT_RECORD_OUTPUT_NAME_H
#define RECUT_RECORD_OUTPUT_NAME_H

#include "record/form.h"

/* For an output of text. Fails if the option "output" is named as Parquet, or as a format that recut never
 * writes. */
recut_status output_name_check(const recut_options *options, recut_error *err);

/* `json`, `csv` or `tsv` if NAME promises that, and else `raw`. */
form_kind output_name_form(const char *name);

bool output_name_is_parquet(const char *name);

/* Whether NAME promises a format of text that recut has no framing for, such as YAML. */
bool output_name_is_markup(const char *name);

#endif
