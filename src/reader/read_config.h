/* How one set of files is to be read. Threads may share it. */
#ifndef RECUT_READER_READ_CONFIG_H
#define RECUT_READER_READ_CONFIG_H

#include "reader/each.h"
#include "reader/reject_limit.h"
#include "reader/validator.h"

/* A bad record, as it is reported. */
typedef struct {
    const char *file;
    size_t ordinal;        /* the file's */
    uint64_t offset, line; /* the line is 0 if it is not known */
    slice bytes;
    const char *reason;
    diagnostic_id diagnostic;
} reject;

/* Takes the bad records in file order, one call at a time. After RECUT_LIMIT, the records before that one are
 * still given. */
typedef struct {
    recut_status (*take)(void *context, const reject *bad, recut_error *err);
    void *context;
} reject_handler;

typedef struct {
    const recut_options *options; /* borrowed */
    framing framing;
    item_path each;
    record_validator validator;
    reject_handler rejects; /* none: the first bad record is a failure */
    /* NULL, or where readings for the same keys, one after another, share the root of the first file. Its
     * owner releases that. */
    document_root **first_root;
    reject_limit *limit;  /* NULL, or told of the records that are accepted */
    bool silent;          /* reading again what was read before: no warnings or progress */
    bool takes_wide_text; /* what looks like UTF-16 or UTF-32 without a mark is read as it is */
    bool reads_splits;    /* for one of a cluster's tasks */
    bool only_counts;     /* batches give a count, but no spans */
    /* NULL, or those who are warned of rows that seem to be no data, such as a total: see edges/judge.h. */
    const recut_options *hears_of_edges;
} read_config;

/* NAMES choose the framing if the options do not. */
recut_status read_config_open(const recut_options *options, const char *const *names, size_t name_count,
                              read_config *r, recut_error *err);

/* From now on bad records go to HANDLER and reading goes on. Call it before any file is opened. */
void read_config_set_aside(read_config *r, reject_handler handler);

/* The same, for a reading that has no use for them. */
void read_config_drop_bad_records(read_config *r);

/* For a user that needs only the number of records. Call it once the validator is set. */
void read_config_only_count(read_config *r);

/* For reading again what R has accepted: the same records, with nothing reported twice. It borrows from R,
 * and is not closed. */
read_config read_config_for_rereading(const read_config *r);

/* Safe on all zeros and after a failed open. */
void read_config_close(read_config *r);

/* Appends the JSON line of a rejects file. */
recut_status reject_describe(const reject *bad, buffer *line, recut_error *err);

#endif
