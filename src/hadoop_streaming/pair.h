/* Hadoop's key and value, and the lines of text that stand for them. */
#ifndef RECUT_HADOOP_STREAMING_PAIR_H
#define RECUT_HADOOP_STREAMING_PAIR_H

#include "base/bytes.h"

/* The value's data is NULL for Hadoop's NullWritable, which is not the empty value. */
typedef struct {
    slice key, value;
} text_pair;

#define NULL_SPELLED "(null)"

/* A pair is written as its key, the separator, its value and LF. */
typedef struct {
    slice separator;
    bool omits_key, omits_value; /* and with either, the separator */
    bool spells_null;            /* otherwise such a value is omitted */
} line_writer;

typedef struct {
    slice separator;
    int64_t key_fields;
    bool key_only; /* the line is the key, and the value is null */
} line_reader;

text_pair pair_from_line(const line_reader *reader, slice line);

recut_status pair_append_line(const line_writer *writer, text_pair pair, buffer *out, recut_error *err);

/* What follows the key in that line. */
recut_status pair_append_tail(const line_writer *writer, slice value, buffer *out, recut_error *err);

#endif
