/* The input splits that Hadoop's local runner makes, numbered as it numbers them: the largest first. */
#ifndef RECUT_HADOOP_STREAMING_SPLITS_H
#define RECUT_HADOOP_STREAMING_SPLITS_H

#include "hadoop_streaming/settings.h"

typedef struct {
    size_t file; /* its ordinal */
    split_bounds bounds;
    uint64_t length; /* as a mapper is told it; Hadoop's records may start past that */
} hadoop_split;

/* All zeros to begin with. */
typedef struct {
    ARRAY_OF(hadoop_split) by_number;
    ARRAY_OF(hadoop_split) in_order;
    size_t placed; /* splits before this one are behind the reading */
} split_table;

recut_status splits_make(const settings *s, const properties *p, const recut_options *options,
                         const words *files, split_table *table, recut_error *err);

static inline size_t splits_count(const split_table *table) {
    return ARRAY_COUNT(table->in_order);
}

static inline const hadoop_split *splits_numbered(const split_table *table, uint64_t number) {
    return table->by_number.items + number;
}

/* Gives the split of the record at OFFSET. Calls come in input order. */
void splits_place(split_table *table, size_t file, uint64_t offset, split_bounds *bounds);

void splits_free(split_table *table);

#endif
