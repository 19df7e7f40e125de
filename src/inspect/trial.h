/* Reads a sample with the options of a proposal, as any verb would read the file. */
#ifndef RECUT_INSPECT_TRIAL_H
#define RECUT_INSPECT_TRIAL_H

#include "inspect/inspect.h"
#include "reader/batch.h"

typedef struct {
    uint64_t records, bad_records;
} trial_counts;

/* The options that read a sample, which is decoded already, as P reads its file. */
recut_status trial_options(const recut_options *given, const proposal *p, recut_options **options,
                           recut_error *err);

/* Fails if the options do not suit the sample. If SHOWN is not NULL, its fields, records and notes are filled
 * in. */
recut_status trial_read(const recut_options *options, const char *name, const file_sample *sample,
                        trial_counts *counts, inspection *shown, recut_error *err);

recut_status inspection_note(inspection *result, recut_error *err, const char *format, ...) PRINTF_LIKE(3, 4);

/* Adds the fields of a header, or of a record, to those of RESULT. */
recut_status inspection_take_header(inspection *result, const input *in, recut_error *err);
recut_status inspection_take_fields(inspection *result, const framing *f, slice record, recut_error *err);

/* Gives the fields of RESULT their types, by reading its sample with its options. */
recut_status inspection_take_types(inspection *result, const char *name, recut_error *err);

#endif
