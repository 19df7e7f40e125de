/* What a Streaming command line asks for, once its options and properties are read together. */
#ifndef RECUT_HADOOP_STREAMING_SETTINGS_H
#define RECUT_HADOOP_STREAMING_SETTINGS_H

#include "hadoop_streaming/arguments.h"
#include "hadoop_streaming/key_fields.h"
#include "hadoop_streaming/pair.h"
#include "hadoop_streaming/properties.h"
#include "job/plan.h"

typedef enum { FORMAT_TEXT, FORMAT_KEY_VALUE, FORMAT_N_LINE, FORMAT_RECUT } input_format;

/* It borrows from the arguments and properties. */
typedef struct {
    input_format format;
    line_reader key_value;
    bool keys_by_line; /* rather than by offset */
    bool has_own_framing;
    int64_t lines_per_map;

    const char *commands[STEP_KINDS]; /* NULL where pairs pass through, or there is no combiner */
    bool aggregates;
    uint32_t reducers;
    line_writer map_input, reduce_input, part;
    line_reader map_output, reduce_output;

    bool partitions_by_fields;
    key_fields partition, order;
} settings;

/* Fills in P, which starts empty, from A. */
recut_status settings_gather(const arguments *a, const recut_options *options, properties *p,
                             recut_error *err);

/* Also sets what the engine takes from OPTIONS. *S starts as all zeros. */
recut_status settings_read(const arguments *a, const properties *p, recut_options *options, settings *s,
                           recut_error *err);

/* Rather than as recut's framings or its own input format read. */
static inline bool settings_read_as_hadoop(const settings *s) {
    return !s->has_own_framing && s->format != FORMAT_RECUT;
}

/* With no mapper the input's keys, offsets or line numbers, go on as Java's longs. */
static inline bool settings_keys_are_numbers(const settings *s) {
    return s->commands[STEP_MAP] == NULL && s->format != FORMAT_KEY_VALUE;
}

void settings_free(settings *s);

#endif
