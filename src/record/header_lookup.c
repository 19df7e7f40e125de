#include "record/header_lookup.h"

#include "base/os.h"
#include "fields/columns.h"
#include "record/column_names.h"

#include <stdlib.h>
#include <xxhash.h>

/* The ways in which a key may name a column, in the order in which they are tried. */
typedef enum { AS_WRITTEN, IN_ANY_CASE, AS_MADE_DISTINCT, NAMINGS } naming;

typedef struct {
    uint64_t hash;
    size_t column;
} index_entry;

typedef struct {
    header_lookup *lookup;
    column_names names, distinct;
    ARRAY_OF(index_entry) indexes[NAMINGS]; /* each is made when it is first needed */
    regex_match *match;
} search;

/* Names that differ only in case agree in it. K and S have forms beyond ASCII, and are left out with all that
 * lies there. */
static uint64_t caseless_hash(slice name) {
    uint64_t hash = 0;
    for (size_t i = 0; i < name.length; i++) {
        uint8_t folded = name.data[i] | 0x20;
        bool counts = name.data[i] > ' ' && folded < 0x80 && folded != 'k' && folded != 's';
        hash = counts ? hash * 131 + folded : hash;
    }
    return hash;
}

static uint64_t hash_of(naming how, slice name) {
    return how == IN_ANY_CASE ? caseless_hash(name) : XXH3_64bits(name.data, name.length);
}

static slice name_of(const search *s, naming how, size_t column) {
    return column_name(how == AS_MADE_DISTINCT ? &s->distinct : &s->names, column);
}

static int by_hash_and_column(const void *left, const void *right) {
    const index_entry *a = left;
    const index_entry *b = right;
    return a->hash != b->hash ? (a->hash > b->hash) - (a->hash < b->hash)
                              : (a->column > b->column) - (a->column < b->column);
}

static recut_status make_index(search *s, naming how, recut_error *err) {
    const size_t count = column_names_count(&s->names);
    for (size_t column = 0; how == AS_MADE_DISTINCT && column < count; column++) {
        TRY(column_names_add(&s->distinct, column_name(&s->names, column), err));
    }
    TRY(how == AS_MADE_DISTINCT ? column_names_make_distinct(&s->distinct, err) : RECUT_OK);
    TRY(ARRAY_RESERVE(s->indexes[how], count, err));
    for (size_t column = 0; column < count; column++) {
        s->indexes[how].items[column] = (index_entry){hash_of(how, name_of(s, how, column)), column};
    }
    qsort(s->indexes[how].items, count, sizeof(index_entry), by_hash_and_column);
    return RECUT_OK;
}

static const index_entry *first_with_hash(const index_entry *entries, size_t count, uint64_t hash) {
    while (count > 0) {
        size_t half = count / 2;
        bool is_later = entries[half].hash < hash;
        entries += is_later ? half + 1 : 0;
        count = is_later ? count - half - 1 : half;
    }
    return entries;
}

/* Returns RECUT_END if NAME is another one. PCRE2 knows the cases of letters beyond ASCII. */
static recut_status match_loosely(search *s, const regex *pattern, slice name, recut_error *err) {
    name = without_white_space(name);
    TRY(regex_search(pattern, name, &s->match, err));
    return regex_capture(pattern, s->match, name).length == name.length ? RECUT_OK : RECUT_END;
}

/* Unless it has been found, seeks the first column that is WANTED. */
static recut_status find_column(search *s, naming how, const record_key *key, slice wanted, size_t *found,
                                recut_error *err) {
    if (*found != NO_COLUMN) {
        return RECUT_OK;
    }
    TRY(s->indexes[how].items == NULL ? make_index(s, how, err) : RECUT_OK);
    const size_t count = column_names_count(&s->names);
    const index_entry *entries = s->indexes[how].items;
    const uint64_t hash = hash_of(how, wanted);
    for (const index_entry *entry = first_with_hash(entries, count, hash);
         *found == NO_COLUMN && entry < entries + count && entry->hash == hash; entry++) {
        slice name = name_of(s, how, entry->column);
        recut_status status = how == IN_ANY_CASE          ? match_loosely(s, key->pattern, name, err)
                              : slice_equal(name, wanted) ? RECUT_OK
                                                          : RECUT_END;
        TRY(status == RECUT_END ? RECUT_OK : status);
        *found = status == RECUT_OK ? entry->column : NO_COLUMN;
        s->lookup->comparisons++;
    }
    return RECUT_OK;
}

/* A number stays one while the header has such a column, since nothing else could ask for that. */
static recut_status place_key(search *s, const record_key *key, key_column *place, recut_error *err) {
    slice text = slice_of(key->text);
    if (key->typed.length > text.length) {
        TRY(find_column(s, AS_WRITTEN, key, key->typed, &place->column, err));
        place->is_exact = place->column != NO_COLUMN;
    }
    if (key->kind != KEY_COLUMN || key->number >= column_names_count(&s->names)) {
        TRY(find_column(s, AS_WRITTEN, key, text, &place->column, err));
    }
    bool is_name = key->kind == KEY_HEADER_NAME && key->fault == NULL;
    for (naming how = AS_WRITTEN; is_name && how < NAMINGS && place->column == NO_COLUMN; how++) {
        TRY(find_column(s, how, key, slice_of(key->name), &place->column, err));
        place->is_repeat = how == AS_MADE_DISTINCT && place->column != NO_COLUMN;
    }
    return RECUT_OK;
}

static recut_status place_keys(search *s, const record_key *keys, size_t count, const input *in,
                               recut_error *err) {
    header_lookup *lookup = s->lookup;
    lookup->places.bytes.length = lookup->header.length = 0;
    TRY(column_names_add_header(&s->names, in, err));
    for (size_t i = 0; i < count; i++) {
        key_column place = {.column = NO_COLUMN};
        TRY(keys[i].kind != KEY_NAMED_GROUP ? place_key(s, &keys[i], &place, err) : RECUT_OK);
        TRY(ARRAY_APPEND(lookup->places, &place, err));
    }
    return buffer_append(&lookup->header, in->header.data, in->header.length, err);
}

/* Another input may come to have the address, and in another reading the ordinal too. */
static recut_status look_up(header_lookup *lookup, const record_key *keys, size_t count, const input *in,
                            recut_error *err) {
    if (lookup->input == in && lookup->ordinal == in->ordinal &&
        slice_equal(buffer_slice(&lookup->header), buffer_slice(&in->header))) {
        return RECUT_OK;
    }
    search s = {.lookup = lookup};
    recut_status status = place_keys(&s, keys, count, in, err);
    lookup->input = status == RECUT_OK ? in : NULL;
    lookup->ordinal = in->ordinal;
    for (size_t i = 0; i < NAMINGS; i++) {
        buffer_free(&s.indexes[i].bytes);
    }
    column_names_free(&s.names);
    column_names_free(&s.distinct);
    regex_match_free(s.match);
    return status;
}

recut_status header_lookup_run(header_lookup *lookup, const record_key *keys, size_t count, const input *in,
                               key_columns *places, recut_error *err) {
    places->bytes.length = 0;
    pthread_mutex_lock(&lookup->lock);
    recut_status status = look_up(lookup, keys, count, in, err);
    if (status == RECUT_OK) {
        status = buffer_append(&places->bytes, lookup->places.items, lookup->places.bytes.length, err);
    }
    pthread_mutex_unlock(&lookup->lock);
    return status;
}

recut_status header_lookup_open(header_lookup **opened, recut_error *err) {
    if ((*opened = os_malloc(sizeof **opened)) == NULL) {
        return FAIL_MEMORY(err);
    }
    **opened = (header_lookup){.lock = PTHREAD_MUTEX_INITIALIZER};
    return RECUT_OK;
}

void header_lookup_close(header_lookup *lookup) {
    if (lookup != NULL) {
        pthread_mutex_destroy(&lookup->lock);
        buffer_free(&lookup->header);
        buffer_free(&lookup->places.bytes);
        free(lookup);
    }
}
