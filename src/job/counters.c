#include "job/counters.h"

#include "base/escape.h"

#include <inttypes.h>

#define JOB "Job Counters"
#define FRAMEWORK "Map-Reduce Framework"

static const struct {
    const char *group, *name;
} built_in_names[BUILT_IN_COUNTERS] = {
    [MAP_INPUT_RECORDS] = {FRAMEWORK, "Map input records"},
    [MAP_OUTPUT_RECORDS] = {FRAMEWORK, "Map output records"},
    [MAP_OUTPUT_BYTES] = {FRAMEWORK, "Map output bytes"},
    [COMBINE_INPUT_RECORDS] = {FRAMEWORK, "Combine input records"},
    [COMBINE_OUTPUT_RECORDS] = {FRAMEWORK, "Combine output records"},
    [REDUCE_INPUT_GROUPS] = {FRAMEWORK, "Reduce input groups"},
    [REDUCE_INPUT_RECORDS] = {FRAMEWORK, "Reduce input records"},
    [REDUCE_OUTPUT_RECORDS] = {FRAMEWORK, "Reduce output records"},
    [SPILLED_RECORDS] = {FRAMEWORK, "Spilled Records"},
    [LAUNCHED_MAPS] = {JOB, "Launched map tasks"},
    [LAUNCHED_REDUCES] = {JOB, "Launched reduce tasks"},
    [BYTES_READ] = {"File Input Format Counters", "Bytes Read"},
    [BYTES_WRITTEN] = {"File Output Format Counters", "Bytes Written"},
};

/* The name follows the group in the counters' names. */
typedef struct named_counter {
    size_t group_at, group_length, name_length;
    uint64_t value;
} named_counter;

static size_t named_count(const counters *c) {
    return ARRAY_COUNT(c->named);
}

static named_counter *named_at(const counters *c, size_t index) {
    return c->named.items + index;
}

static slice group_of(const counters *c, const named_counter *n) {
    return (slice){c->names.data + n->group_at, n->group_length};
}

static slice name_of(const counters *c, const named_counter *n) {
    return (slice){c->names.data + n->group_at + n->group_length, n->name_length};
}

static int compare(slice a, slice b) {
    size_t common = min_size(a.length, b.length);
    int order = common > 0 ? memcmp(a.data, b.data, common) : 0;
    return order != 0 ? order : (a.length > b.length) - (a.length < b.length);
}

/* Sets *INDEX to where the counter is, or belongs. */
static bool find(const counters *c, slice group, slice name, size_t *index) {
    size_t low = 0;
    for (size_t high = named_count(c); low < high;) {
        *index = low + (high - low) / 2;
        int order = compare(group, group_of(c, named_at(c, *index)));
        order = order != 0 ? order : compare(name, name_of(c, named_at(c, *index)));
        if (order == 0) {
            return true;
        }
        if (order < 0) {
            high = *index;
        } else {
            low = *index + 1;
        }
    }
    *index = low;
    return false;
}

static recut_status insert(counters *c, size_t index, slice group, slice name, recut_error *err) {
    if (named_count(c) == MOST_NAMED_COUNTERS) {
        return FAIL(err, RECUT_LIMIT,
                    "a job may name at most %d counters; count by key with a reducer instead",
                    MOST_NAMED_COUNTERS);
    }
    if (max_size(group.length, name.length) > LONGEST_COUNTER_NAME) {
        return FAIL(err, RECUT_LIMIT, "the group and the name of a counter may each have at most %d bytes",
                    LONGEST_COUNTER_NAME);
    }
    named_counter fresh = {c->names.length, group.length, name.length, 0};
    TRY(buffer_append(&c->names, group.data, group.length, err));
    TRY(buffer_append(&c->names, name.data, name.length, err));
    TRY(buffer_reserve(&c->named.bytes, sizeof fresh, err));
    memmove(named_at(c, index + 1), named_at(c, index), (named_count(c) - index) * sizeof fresh);
    *named_at(c, index) = fresh;
    c->named.bytes.length += sizeof fresh;
    return RECUT_OK;
}

recut_status counters_add(counters *c, slice group, slice name, int64_t amount, recut_error *err) {
    size_t index = 0;
    if (!find(c, group, name, &index)) {
        TRY(insert(c, index, group, name, err));
    }
    named_at(c, index)->value += (uint64_t)amount;
    return RECUT_OK;
}

recut_status counters_merge(counters *into, const counters *from, recut_error *err) {
    for (size_t i = 0; i < BUILT_IN_COUNTERS; i++) {
        into->built_in[i] += from->built_in[i];
    }
    for (size_t i = 0; i < named_count(from); i++) {
        const named_counter *n = named_at(from, i);
        TRY(counters_add(into, group_of(from, n), name_of(from, n), (int64_t)n->value, err));
    }
    return RECUT_OK;
}

int64_t counters_value(const counters *c, slice group, slice name) {
    for (size_t i = 0; i < BUILT_IN_COUNTERS; i++) {
        if (slice_equal(group, slice_of(built_in_names[i].group)) &&
            slice_equal(name, slice_of(built_in_names[i].name))) {
            return (int64_t)c->built_in[i];
        }
    }
    size_t index = 0;
    return find(c, group, name, &index) ? (int64_t)named_at(c, index)->value : 0;
}

typedef struct {
    buffer lines;
    slice group; /* of the last line */
    size_t count;
} counter_lines;

static recut_status add_line(counter_lines *r, slice group, slice name, uint64_t value, recut_error *err) {
    if (r->count++ == 0 || !slice_equal(group, r->group)) {
        TRY(buffer_printf(&r->lines, err, "\t%s\n", ESCAPED_BYTES(group.data, group.length)));
    }
    r->group = group;
    return buffer_printf(&r->lines, err, "\t\t%s=%" PRId64 "\n", ESCAPED_BYTES(name.data, name.length),
                         (int64_t)value);
}

static recut_status add_lines(counter_lines *r, const counters *c, recut_error *err) {
    bool map_only = c->built_in[LAUNCHED_REDUCES] == 0;
    for (size_t i = 0; i < BUILT_IN_COUNTERS; i++) {
        if (!map_only || i < MAP_OUTPUT_BYTES || i > SPILLED_RECORDS) {
            TRY(add_line(r, slice_of(built_in_names[i].group), slice_of(built_in_names[i].name),
                         c->built_in[i], err));
        }
    }
    for (size_t i = 0; i < named_count(c); i++) {
        const named_counter *n = named_at(c, i);
        TRY(add_line(r, group_of(c, n), name_of(c, n), n->value, err));
    }
    return RECUT_OK;
}

recut_status counters_describe(const counters *c, buffer *text, recut_error *err) {
    counter_lines r = {0};
    recut_status status = add_lines(&r, c, err);
    if (status == RECUT_OK) {
        status = buffer_printf(text, err, "Counters: %zu\n%s", r.count, (const char *)r.lines.data);
    }
    buffer_free(&r.lines);
    return status;
}

void counters_free(counters *c) {
    buffer_free(&c->named.bytes);
    buffer_free(&c->names);
    *c = (counters){0};
}
