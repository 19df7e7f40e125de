/* Hints that other options would suit a file better. The reader only shows the first bytes of a reading's
 * first file, as those pass by, to the adviser that the options name. */
#ifndef RECUT_READER_HINTS_H
#define RECUT_READER_HINTS_H

#include "reader/range.h"
#include "source/listing.h"

/* The start of a file, after its head. */
typedef struct {
    const framing *framing;
    const char *path;
    slice bytes;
    bool final;       /* the file ends where they do */
    uint64_t records; /* so far; with fewer than two, there will be no more */
} file_start;

typedef struct adviser {
    /* Leaves TEXT empty if there is nothing to say. Fails only for memory. */
    recut_status (*advise)(const file_start *start, buffer *text, recut_error *err);
    /* Likewise, of the BYTES that start a file in which a JSON Pointer has matched nothing. */
    recut_status (*describe_paths)(const framing *f, slice bytes, buffer *text, recut_error *err);
} adviser;

/* One for each open file. Starts as all zeros. */
typedef struct {
    buffer bytes;
    bool is_done;
    buffer before_records; /* the file's start, for as long as a JSON Pointer has given no record */
} hint_sample;

/* Takes a file's accepted results in order. Fails only for memory. */
recut_status hints_take(hint_sample *h, const read_config *config, const scan_result *accepted,
                        recut_error *err);

/* ERR is from the check at the file's end. If a pointer matched nothing, adds the paths that the file has. */
void hints_add_paths(const hint_sample *h, const framing *f, recut_error *err);

void hint_sample_free(hint_sample *h);

/* If CONFIG has failed to open for lack of an option, adds what the first of FILES suggests to ERR. */
void hints_add_to_refusal(const read_config *config, const listing *files, recut_error *err);

#endif
