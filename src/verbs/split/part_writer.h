/* Decides which part each record goes to, and writes the parts. It knows no framing. */
#ifndef RECUT_VERBS_SPLIT_PART_WRITER_H
#define RECUT_VERBS_SPLIT_PART_WRITER_H

#include "base/utf8.h"
#include "sink/part_folder.h"
#include "verbs/split/split.h"

/* A record, and what makes it valid wherever it comes to stand. */
typedef struct {
    slice opening;   /* before it, if it is the first of its part */
    slice separator; /* before it otherwise */
    slice bytes;
    slice ending;          /* after it */
    slice closing;         /* after that, if it is the last */
    uint64_t weight;       /* its share of the whole, by record_weight */
    const char *obstacle;  /* why it cannot follow the record before it in one part, or NULL */
    const char *file;      /* that it comes from */
    const char *extension; /* for a part, if that file has none */
} part_item;

/* Set the members up to the totals; the rest start as zeros. */
typedef struct {
    const recut_options *options;
    split_rule rule;
    part_folder *folder;
    codec compression;
    size_t threads; /* that compress, and their memory */
    uint64_t memory;
    uint64_t records_left, weight_left; /* only for rule.parts: of the open part and all that follows */

    uint64_t parts;                 /* begun so far */
    sink *part;                     /* NULL if none is open */
    uint64_t records, weight, size; /* of the open part */
    uint64_t share;                 /* the weight that it aims for */
    buffer pending, closing;
    bool opens_with_mark; /* the open part has its byte-order mark on purpose */
    bool warned;
} part_writer;

static inline uint64_t record_weight(slice record) {
    return record.length + 1;
}

recut_status part_writer_take(part_writer *d, const part_item *p, recut_error *err);

/* Completes the last part. */
recut_status part_writer_finish(part_writer *d, recut_error *err);

/* Leaves the folder to the caller. */
void part_writer_free(part_writer *d);

#endif
