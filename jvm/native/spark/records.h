/* What Spark's readers take for the rows in a split's batches. Building and inference both go by it. */
#ifndef RECUT_JVM_SPARK_RECORDS_H
#define RECUT_JVM_SPARK_RECORDS_H

#include "csv_fields.h"

#include "fields/members.h"
#include "reader/read_config.h"
#include "record/record_text.h"

/* Each may fail with RECUT_BAD_RECORD, and a text that names no place. */
typedef struct {
    void *context;
    /* A row is a JSON object, an XML element, or the text of a CSV row. */
    recut_status (*take)(void *context, const field *row, recut_error *err);
} row_taker;

struct damage {
    uint64_t offset;      /* in the file */
    size_t begin, length; /* among the damaged bytes */
};

/* Starts as all zeros, and must not move. */
typedef struct {
    const spark_options *options;
    framing framing; /* the file's, with the syntax of its rows */
    field_decoder decoder;
    csv_fields csv;
    record_decoder text;
    buffer strict_json;

    /* What the framing has found damaged in the batch, where the mode is to go on. */
    ARRAY_OF(struct damage) damage;
    buffer damaged_bytes;
    size_t damage_taken;
} spark_records;

/* It borrows all three, and takes the place of READING's handler of rejects where the mode is to go on. */
void spark_records_open(spark_records *r, const spark_options *o, read_config *reading, const input *in);

/* Whether damage lies before record NEXT of B, or after the last. *TEXT is then that, which lasts until the
 * next batch. */
bool spark_records_next_damage(spark_records *r, const batch *b, size_t next, slice *text);

static inline bool spark_records_have_damage(const spark_records *r) {
    return r->damage_taken < ARRAY_COUNT(r->damage);
}

/* Gives TAKER the rows in the TEXT of a record or of damage, which may be any number. */
recut_status spark_records_split(spark_records *r, slice text, bool is_damage, const row_taker *taker,
                                 recut_error *err);

void spark_records_close(spark_records *r);

#endif
