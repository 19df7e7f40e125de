/* A job's configuration, as Hadoop's Configuration keeps it: an old name stands for the new one. */
#ifndef RECUT_HADOOP_STREAMING_PROPERTIES_H
#define RECUT_HADOOP_STREAMING_PROPERTIES_H

#include "hadoop_streaming/words.h"

typedef struct {
    const char *name; /* the new one */
    const char *value;
} property;

/* All zeros holds none. Names and values last until it is freed. */
typedef struct {
    ARRAY_OF(property) entries;
    words texts;
} properties;

static inline size_t properties_count(const properties *p) {
    return ARRAY_COUNT(p->entries);
}

static inline property properties_at(const properties *p, size_t index) {
    return p->entries.items[index];
}

recut_status properties_set(properties *p, const char *name, const char *value, recut_error *err);

/* ASSIGNMENT holds an equals sign. */
recut_status properties_assign(properties *p, const char *assignment, recut_error *err);

/* Call it once all are set. It replaces ${NAME} and ${env.NAME}, and then drops what is empty, as
 * submitting a job does. */
recut_status properties_settle(properties *p, recut_error *err);

/* These take the new name, and give FALLBACK if it is not set. */
const char *properties_text(const properties *p, const char *name, const char *fallback);
bool properties_flag(const properties *p, const char *name, bool fallback);
recut_status properties_number(const properties *p, const char *name, int64_t fallback, int64_t *value,
                               recut_error *err);

/* Adds VARIABLE=VALUE for the new name and the old ones, spelled as Streaming spells variables, with at
 * most LONGEST bytes of the value. */
recut_status property_export(property exported, size_t longest, words *environment, recut_error *err);

void properties_free(properties *p);

#endif
