#include "inspect/detect/json_survey.h"

#include "framing/json/pointer.h"
#include "inspect/detect/text.h"
#include "simd/mask.h"

#include <xxhash.h>

enum { MOST_STEPS = 12 };

survey survey_of(slice bytes) {
    survey w = {.bytes = bytes, .text = {.v = {.bytes = bytes, .final = true}, .max_record = bytes.length}};
    w.token = loose_next(&w.text, (loose_token){.kind = ','});
    return w;
}

size_t survey_advance(survey *w) {
    loose_token t = w->token;
    w->has_nan |= t.kind == TOKEN_SCALAR && is_one_of(w->bytes.data[t.end - 1], "Ny");
    w->token = loose_next(&w->text, t);
    return t.end;
}

size_t survey_pass_value(survey *w) {
    size_t end = 0;
    size_t depth = 0;
    do {
        depth += json_is_opener(w->token.kind);
        depth -= json_is_closer(w->token.kind) && depth > 0;
        end = survey_advance(w);
    } while (depth > 0 && w->token.kind != TOKEN_END);
    return end;
}

/* When the table is full, the smallest gives way. */
static void keep(survey *w, const container_summary *found) {
    container_summary *smallest = w->arrays;
    for (container_summary *a = w->arrays; a < w->arrays + MOST_ARRAYS; a++) {
        smallest = a->bytes < smallest->bytes ? a : smallest;
    }
    if (found->bytes > smallest->bytes) {
        w->array_count += smallest->bytes == 0;
        *smallest = *found;
    }
}

/* False if the pointer would be too long. */
static bool add_step(survey *w, slice name) {
    size_t used = strlen(w->pointer);
    if (used + 1 + 2 * name.length > LONGEST_PROPOSED_VALUE || memchr(name.data, 0, name.length) != NULL) {
        return false;
    }
    w->pointer[used++] = '/';
    for (size_t i = 0; i < name.length; i++) {
        uint8_t byte = name.data[i];
        w->pointer[used++] = (char)(byte == '/' ? '~' : byte);
        if (byte == '/' || byte == '~') {
            w->pointer[used++] = byte == '/' ? '1' : '0';
        }
    }
    w->pointer[used] = '\0';
    return true;
}

static size_t walk_value(survey *w, size_t steps, bool is_in_array);

static void walk_step(survey *w, slice name, size_t steps, bool is_in_array) {
    size_t before = strlen(w->pointer);
    if (json_is_opener(w->token.kind) && w->top_values == 1 && steps < MOST_STEPS && add_step(w, name)) {
        walk_value(w, steps + 1, is_in_array);
        w->pointer[before] = '\0';
    } else {
        survey_pass_value(w);
    }
}

/* What the members of an object show. */
typedef struct {
    size_t count, objects;
    size_t alike;       /* objects that have half the names of the one before, or it of theirs */
    size_t identifiers; /* names that hold a digit or start with a dash, as generated ones do */
    uint64_t names, last_names;
} member_tally;

/* VALUE_NAMES are 0 unless its value is an object. */
static void tally_member(member_tally *t, slice name, bool is_object, uint64_t value_names) {
    bool is_identifier = name.length > 0 && name.data[0] == '-';
    for (size_t i = 0; i < name.length; i++) {
        is_identifier |= is_digit(name.data[i]);
    }
    const size_t fewer = min_size(mask_count(value_names), mask_count(t->last_names));
    t->count++;
    t->objects += is_object;
    t->alike += fewer > 0 && 2 * (size_t)mask_count(value_names & t->last_names) >= fewer;
    t->identifiers += is_identifier;
    t->names |= (uint64_t)1 << XXH64(name.data, name.length, 0) % 64;
    t->last_names = value_names != 0 ? value_names : t->last_names;
}

/* One record may well have a few small objects that are alike, such as its addresses. */
static bool are_records(const member_tally *t) {
    const bool has_identifiers = percent(t->identifiers, t->count) >= MOSTLY;
    const bool are_rich = t->alike + 1 == t->count && mask_count(t->last_names) >= SEVERAL;
    return t->count >= JSON_MANY_MEMBERS ||
           (t->count >= (has_identifiers || are_rich ? A_FEW : SEVERAL) &&
            percent(t->alike + 1, t->count) >= MOSTLY) ||
           (t->count >= MANY && has_identifiers && percent(t->objects, t->count) >= NEARLY_ALL);
}

bool lies_within(const container_summary *inner, const container_summary *outer) {
    size_t length = strlen(outer->pointer);
    return strncmp(outer->pointer, inner->pointer, length) == 0 && inner->pointer[length] == '/';
}

/* What lies in its records is no rival to it, unless that is most of it. */
static void keep_object(survey *w, const member_tally *t, size_t bytes) {
    container_summary found = {
        .bytes = bytes, .elements = t->count, .objects = t->objects, .is_object = true};
    memcpy(found.pointer, w->pointer, sizeof found.pointer);
    size_t kept = 0;
    for (const container_summary *a = w->arrays; a < w->arrays + w->array_count; a++) {
        if (!lies_within(a, &found) || percent(a->bytes, bytes) > HALF) {
            w->arrays[kept++] = *a;
        }
    }
    memset(w->arrays + kept, 0, (w->array_count - kept) * sizeof *w->arrays);
    w->array_count = kept;
    keep(w, &found);
}

static size_t walk_object(survey *w, size_t steps, bool is_in_array) {
    const size_t begin = w->token.begin;
    member_tally tally = {0};
    for (survey_advance(w); w->token.kind != '}' && w->token.kind != TOKEN_END;) {
        loose_token key = w->token;
        survey_pass_value(w);
        uint8_t name[LONGEST_PROPOSED_VALUE];
        if (key.kind == TOKEN_STRING && w->token.kind == ':' && key.end - key.begin <= sizeof name) {
            survey_advance(w);
            const bool is_object = w->token.kind == '{';
            w->names = 0;
            if (json_is_opener(w->token.kind) &&
                json_read_string((slice){w->bytes.data, key.end}, key.begin + 1, SIZE_MAX).whole) {
                size_t length =
                    json_string_decode((slice){w->bytes.data + key.begin + 1, key.end - key.begin - 2}, name);
                walk_step(w, (slice){name, length}, steps, is_in_array);
            }
            tally_member(&tally, (slice){w->bytes.data + key.begin + 1, key.end - key.begin - 2}, is_object,
                         is_object ? w->names : 0);
        }
    }
    const size_t end = survey_advance(w);
    const bool holds_records = !is_in_array && w->top_values == 1 && are_records(&tally);
    if (holds_records) {
        keep_object(w, &tally, end - begin);
    }
    w->names = holds_records ? 0 : tally.names;
    return end;
}

/* Records may lie in one of a few elements, as in [metadata, [records]]. */
static size_t walk_array(survey *w, size_t steps, bool is_in_array) {
    size_t begin = w->token.begin;
    size_t elements = 0;
    size_t objects = 0;
    size_t arrays = 0;
    for (survey_advance(w); w->token.kind != ']' && w->token.kind != TOKEN_END;) {
        uint8_t kind = w->token.kind;
        if (elements < A_FEW) {
            walk_step(w, (slice){&(uint8_t){(uint8_t)('0' + elements)}, 1}, steps, true);
        } else {
            survey_pass_value(w);
        }
        elements += kind != ',';
        objects += kind == '{';
        arrays += kind == '[';
    }
    size_t end = survey_advance(w);
    if (steps == 0) {
        w->top.elements += elements;
        w->top.objects += objects;
    } else if (!is_in_array || objects + arrays > SEVERAL) {
        container_summary found = {"", end - begin, elements, objects, arrays, is_in_array, false};
        memcpy(found.pointer, w->pointer, sizeof found.pointer);
        keep(w, &found);
    }
    return end;
}

/* Returns where it ends. */
static size_t walk_value(survey *w, size_t steps, bool is_in_array) {
    return (w->token.kind == '{' ? walk_object : walk_array)(w, steps, is_in_array);
}

void survey_top_values(survey *w) {
    while (w->token.kind != TOKEN_END) {
        loose_token first = w->token;
        if (!json_is_opener(first.kind)) {
            survey_advance(w);
            continue;
        }
        w->top_values++;
        w->top_arrays += first.kind == '[';
        size_t end = walk_value(w, 0, false);
        w->top_lines += memchr(w->bytes.data + first.begin, '\n', end - first.begin) == NULL;
    }
}
