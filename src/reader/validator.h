/* What the user of a reading demands of its records, beyond their framing. */
#ifndef RECUT_READER_VALIDATOR_H
#define RECUT_READER_VALIDATOR_H

#include "framing/findings.h"
#include "reader/batch.h"

struct key_list;
struct unread_file;

/* Each function may be NULL, and all zeros demands nothing. */
typedef struct record_validator {
    const void *context;
    /* Says whether a record is of use. If not, it fills in BAD's reason, and perhaps its advice or code, and
     * the record is bad like any other: so it takes no number, and no later step can fail on it. It runs on
     * any thread, also on records found under a wrong guess, and must have no side effects. SCRATCH starts as
     * zeros, and serves the records of one scan, which are B. That has no place in its file yet. */
    bool (*accepts)(const void *context, void *scratch, const batch *b, slice record, bad_stretch *bad);
    size_t scratch_size;
    /* Says whether it is plain to see that ACCEPTS would take all of B. */
    bool (*accepts_all)(const void *context, const batch *b);
    void (*free_scratch)(void *scratch);

    /* Once a file's head is read. With SILENT it has been checked before. */
    recut_status (*check_head)(const void *context, const input *in, bool silent, recut_error *err);
    /* After that, for keys that start at the root of a document: sets the root in the file's framing. Only
     * the first in a chain is called, and serves the keys of all. */
    recut_status (*settle_root)(const struct unread_file *file, recut_error *err);
    const struct key_list *root_keys;
    /* Once all the files are read. */
    void (*finish)(const void *context, const framing *f);

    bool counts_widths; /* rows with another number of columns than the first draw a hint */
    bool uses_fields;   /* so a row is bad if it is wider than the header, or repeats it */
    bool judges_widths; /* with that: the user splits each row anyway, and asks row_width.h itself */
    bool takes_apart;   /* by keys, or into members: so all that a file declares of them must be heeded */
    bool needs_endings; /* batches must show all the bytes that end their last record */
    const struct record_validator *next; /* its ACCEPTS sees the records that this one has accepted */
} record_validator;

/* For ACCEPTS: makes a failure the reason, and returns false. */
bool refuse_for_failure(const recut_error *failure, bad_stretch *bad);

/* Whether reading from an index's cuts could number records otherwise, or miss one that V or the option
 * "columns" refuses. A row that does not fit its header counts as damage: it matters only if it is set aside.
 */
bool validator_may_refuse(const record_validator *v, const framing *f);

bool validator_reads_records(const record_validator *v, const recut_options *options);

/* Moves the records that are refused to the bad stretches, and counts odd widths. BYTES is the window that
 * they were found in. ITEMS is that of a batch; an item that is refused takes its whole record along. */
recut_status validate_records(const record_validator *v, const input *in, const uint8_t *bytes,
                              findings *found, struct item_list *items, recut_error *err);

#endif
