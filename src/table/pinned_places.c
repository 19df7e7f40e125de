/* How the fields of rows find their pinned columns. */
#include "table/pinned.h"

#include <stdio.h>
#include <stdlib.h>

static recut_status add_place(const table_schema *schema, slice name, size_t place, buffer *places,
                              unplaced_field *unplaced, recut_error *err) {
    TRY(buffer_append(places, &place, sizeof place, err));
    if (place != NAME_ABSENT || unplaced->number != 0 || !type_is_closed(&schema->columns)) {
        return RECUT_OK;
    }
    unplaced->number = places->length / sizeof place;
    return buffer_append(&unplaced->name, name.data, name.length, err);
}

/* The columns that a header lacks, by their names in lower case. Starts as all zeros. */
typedef struct {
    name_list names;
    ARRAY_OF(size_t) places; /* NAME_ABSENT once taken, or if two have the name */
    buffer lowered;
} missing_columns;

/* *PLACE is NULL if none has that name, in any letter case. */
static recut_status find_missing(missing_columns *m, slice name, size_t **place, recut_error *err) {
    m->lowered.length = 0;
    TRY(buffer_append(&m->lowered, name.data, name.length, err));
    for (size_t i = 0; i < name.length; i++) {
        m->lowered.data[i] |= name.data[i] >= 'A' && name.data[i] <= 'Z' ? 0x20 : 0;
    }
    const size_t index = name_list_search(&m->names, buffer_slice(&m->lowered));
    *place = index != NAME_ABSENT ? &m->places.items[index] : NULL;
    return RECUT_OK;
}

static recut_status list_missing(const name_list *fields, const name_list *header, missing_columns *m,
                                 recut_error *err) {
    for (size_t i = 0; i < fields->count; i++) {
        size_t *earlier = NULL;
        if (name_list_find(header, name_at(fields, i), i) != NAME_ABSENT) {
            continue;
        }
        TRY(find_missing(m, name_at(fields, i), &earlier, err));
        if (earlier != NULL) {
            *earlier = NAME_ABSENT;
            continue;
        }
        TRY(name_list_add(&m->names, buffer_slice(&m->lowered), err));
        TRY(ARRAY_APPEND(m->places, &i, err));
    }
    return RECUT_OK;
}

static recut_status place_header(const table_schema *schema, const name_list *header, missing_columns *m,
                                 buffer *places, unplaced_field *unplaced, recut_error *err) {
    TRY(list_missing(&schema->fields, header, m, err));
    for (size_t i = 0; i < header->count; i++) {
        const slice name = name_at(header, i);
        size_t place = name_list_find(&schema->fields, name, i);
        size_t *in_other_case = NULL;
        TRY(place == NAME_ABSENT ? find_missing(m, name, &in_other_case, err) : RECUT_OK);
        if (in_other_case != NULL) {
            place = *in_other_case;
            *in_other_case = NAME_ABSENT;
        }
        TRY(add_place(schema, name, place, places, unplaced, err));
    }
    return RECUT_OK;
}

/* The highest, if all the names are numbers of fields; else 0. */
static size_t highest_number(const name_list *names) {
    size_t highest = 0;
    for (size_t i = 0; i < names->count; i++) {
        const char *name = (const char *)name_at(names, i).data;
        char *end = NULL;
        const unsigned long number = strtoul(name, &end, 10);
        if (name[0] < '1' || name[0] > '9' || *end != '\0' || number > MOST_COLUMNS) {
            return 0;
        }
        highest = max_size(highest, number);
    }
    return highest;
}

/* Numbers name the fields as they do in inference. Any other names are taken in order. */
static recut_status place_numbered(const table_schema *schema, const input *in, buffer *places,
                                   unplaced_field *unplaced, recut_error *err) {
    const size_t highest = highest_number(&schema->fields);
    const size_t count = max_size(highest > 0 ? highest : schema->fields.count,
                                  type_is_closed(&schema->columns) ? 0 : in->columns);
    for (size_t i = 0; i < count; i++) {
        char name[24];
        snprintf(name, sizeof name, "%zu", i + 1);
        const size_t place = highest > 0                ? name_list_search(&schema->fields, slice_of(name))
                             : i < schema->fields.count ? i
                                                        : NAME_ABSENT;
        TRY(add_place(schema, slice_of(name), place, places, unplaced, err));
    }
    return RECUT_OK;
}

recut_status pinned_places(const table_config *config, const table_schema *schema, const input *in,
                           buffer *places, unplaced_field *unplaced, recut_error *err) {
    unplaced->number = unplaced->name.length = 0;
    if (!in->has_header) {
        return place_numbered(schema, in, places, unplaced, err);
    }
    name_list header = {0};
    missing_columns m = {0};
    recut_status status = table_field_names(config, in, &header, err);
    status = status == RECUT_OK ? place_header(schema, &header, &m, places, unplaced, err) : status;
    name_list_free(&header);
    name_list_free(&m.names);
    buffer_free(&m.places.bytes);
    buffer_free(&m.lowered);
    return status;
}
