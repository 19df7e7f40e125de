/* KeyFieldBasedPartitioner and KeyFieldBasedComparator: key specs such as -k2,2nr. */
#ifndef RECUT_HADOOP_STREAMING_KEY_FIELDS_H
#define RECUT_HADOOP_STREAMING_KEY_FIELDS_H

#include "options/options.h"

/* From 1. As an end, field 0 is the end of the key and byte 0 the end of the field. */
typedef struct {
    uint32_t field, byte;
} key_place;

typedef struct {
    key_place first, last;
    bool numeric, reverse;
} key_spec;

/* With no specs, keys are taken whole. */
typedef struct {
    slice separator;
    buffer specs;
} key_fields;

/* Adds the specs in TEXT, the value of the property NAME. OPTIONS takes the warnings. */
recut_status key_fields_parse(key_fields *k, const char *name, const char *text, const recut_options *options,
                              recut_error *err);

/* ROOM is working space. */
recut_status key_fields_partition(const key_fields *k, slice key, uint32_t partitions, buffer *room,
                                  uint32_t *partition, recut_error *err);

/* Appends bytes that sort as the comparator sorts KEY by the specs; none if there are no specs.
 * No key's bytes are the beginning of longer ones. */
recut_status key_fields_encode(const key_fields *k, slice key, buffer *out, recut_error *err);

void key_fields_free(key_fields *k);

#endif
