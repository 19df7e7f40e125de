/* The name of an output chooses its compression but never its form, which people expect it to. */
#ifndef RECUT_CLI_OUTPUT_SUFFIX_H
#define RECUT_CLI_OUTPUT_SUFFIX_H

#include "record/form.h"

/* Warns if the output is named as a format that recut never writes. */
void output_suffix_check_format(const recut_options *options);

/* Warns if it is named as another form than F gives. TEXT is the first that is printed for records of IN, or
 * is empty. Returns false if it cannot tell without some. */
bool output_suffix_check_form(const form *f, const input *in, slice text);

/* The same for output that mixes the records of all files, the first of which is PATH. TEXT is not empty. */
void output_suffix_check_mixed(const form *f, const framing *read_as, const char *path, slice text);

#endif
