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

/* Fails if the options do not suit the sample. If SHOWN is not NULL, its records and notes are filled
 * in. */
recut_status trial_read(const recut_options *options, const char *name, const file_sample *sample,
                        trial_counts *counts, inspection *shown, recut_error *err);

/* Gives TAKE the sound records of the sample, until it returns RECUT_END. Nothing is reported. */
recut_status sample_each_batch(const recut_options *options, const char *name, const file_sample *sample,
                               recut_status (*take)(void *, const batch *, recut_error *), void *context,
                               recut_error *err);

recut_status inspection_note(inspection *result, recut_error *err, const char *format, ...) PRINTF_LIKE(3, 4);

/* Each completes RESULT, whose options are set. NAME is the file's path. */
recut_status inspection_take_fields(inspection *result, const char *name, recut_error *err);
recut_status inspection_write_commands(inspection *result, const char *name, recut_error *err);

#endif
