/* JSON: values, an array, the large arrays inside a wrapper, or an object of records. The walk is loose, so
 * that damage or the end of the sample hides nothing that comes before it. */
#include "base/escape.h"
#include "framing/json/loose.h"
#include "framing/json/pointer.h"
#include "inspect/detect/text.h"
#include "simd/mask.h"

#include <stdio.h>
#include <xxhash.h>

enum { MOST_STEPS = 12, MOST_ARRAYS = 16, VALUES_CHECKED = 16 };

/* An array in the first top-level value, or an object of records, whose members count as its elements. */
typedef struct {
    char pointer[LONGEST_PROPOSED_VALUE + 1];
    size_t bytes, elements, objects, arrays;

    bool is_in_array; /* a step of the pointer is an index */
    bool is_object;
} array_summary;

typedef struct {
    slice bytes;
    loose_text text;
    loose_token token; /* the next */
    bool has_nan;
    size_t lines_above;
    size_t top_values, top_arrays;
    size_t top_lines; /* top-level values that are on one line */
    char pointer[LONGEST_PROPOSED_VALUE + 1];
    array_summary top, arrays[MOST_ARRAYS];
    size_t array_count;
    uint64_t names; /* of the last object walked, each as a bit; 0 if it is an object of records */
} survey;

static survey survey_of(slice bytes) {
    survey w = {.bytes = bytes, .text = {.v = {.bytes = bytes, .final = true}, .max_record = bytes.length}};
    w.token = loose_next(&w.text, (loose_token){.kind = ','});
    return w;
}

/* Returns where the token that it passes ends. */
static size_t advance(survey *w) {
    loose_token t = w->token;
    w->has_nan |= t.kind == TOKEN_SCALAR && is_one_of(w->bytes.data[t.end - 1], "Ny");
    w->token = loose_next(&w->text, t);
    return t.end;
}

/* Returns where it ends. */
static size_t pass_value(survey *w) {
    size_t end = 0;
    size_t depth = 0;
    do {
        depth += json_is_opener(w->token.kind);
        depth -= json_is_closer(w->token.kind) && depth > 0;
        end = advance(w);
    } while (depth > 0 && w->token.kind != TOKEN_END);
    return end;
}

/* When the table is full, the smallest gives way. */
static void keep(survey *w, const array_summary *found) {
    array_summary *smallest = w->arrays;
    for (array_summary *a = w->arrays; a < w->arrays + MOST_ARRAYS; a++) {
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
        pass_value(w);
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

static bool lies_within(const array_summary *inner, const array_summary *outer) {
    size_t length = strlen(outer->pointer);
    return strncmp(outer->pointer, inner->pointer, length) == 0 && inner->pointer[length] == '/';
}

/* What lies in its records is no rival to it, unless that is most of it. */
static void keep_object(survey *w, const member_tally *t, size_t bytes) {
    array_summary found = {.bytes = bytes, .elements = t->count, .objects = t->objects, .is_object = true};
    memcpy(found.pointer, w->pointer, sizeof found.pointer);
    size_t kept = 0;
    for (const array_summary *a = w->arrays; a < w->arrays + w->array_count; a++) {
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
    for (advance(w); w->token.kind != '}' && w->token.kind != TOKEN_END;) {
        loose_token key = w->token;
        pass_value(w);
        uint8_t name[LONGEST_PROPOSED_VALUE];
        if (key.kind == TOKEN_STRING && w->token.kind == ':' && key.end - key.begin <= sizeof name) {
            advance(w);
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
    const size_t end = advance(w);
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
    for (advance(w); w->token.kind != ']' && w->token.kind != TOKEN_END;) {
        uint8_t kind = w->token.kind;
        if (elements < A_FEW) {
            walk_step(w, (slice){&(uint8_t){(uint8_t)('0' + elements)}, 1}, steps, true);
        } else {
            pass_value(w);
        }
        elements += kind != ',';
        objects += kind == '{';
        arrays += kind == '[';
    }
    size_t end = advance(w);
    if (steps == 0) {
        w->top.elements += elements;
        w->top.objects += objects;
    } else if (!is_in_array || objects + arrays > SEVERAL) {
        array_summary found = {"", end - begin, elements, objects, arrays, is_in_array, false};
        memcpy(found.pointer, w->pointer, sizeof found.pointer);
        keep(w, &found);
    }
    return end;
}

/* Returns where it ends. */
static size_t walk_value(survey *w, size_t steps, bool is_in_array) {
    return (w->token.kind == '{' ? walk_object : walk_array)(w, steps, is_in_array);
}

static void walk_top_values(survey *w) {
    while (w->token.kind != TOKEN_END) {
        loose_token first = w->token;
        if (!json_is_opener(first.kind)) {
            advance(w);
            continue;
        }
        w->top_values++;
        w->top_arrays += first.kind == '[';
        size_t end = walk_value(w, 0, false);
        w->top_lines += memchr(w->bytes.data + first.begin, '\n', end - first.begin) == NULL;
    }
}

/* Damage counts as JSON if a key and its colon come before it. */
static bool starts_like_json(slice value, json_extent read) {
    return read.fault == NULL ||
           holds((slice){value.data, min_size(read.end, value.length)}, slice_of("\":"));
}

/* A log's lines may start with [123], so most of the first top-level values must be objects or arrays. */
static bool is_json(const text_sample *s) {
    text_sample part = first_bytes_of(s, GLANCE_BYTES);
    survey w = survey_of(part.bytes);
    size_t values = 0;
    size_t sound = 0;
    for (; values < VALUES_CHECKED && w.token.kind != TOKEN_END && part.bytes.data[w.token.begin] != '`';
         values++) {
        slice value = slice_from(part.bytes, w.token.begin);
        bool is_sound = json_is_opener(w.token.kind) &&
                        starts_like_json(value, json_read_value(value, 0, part.final, MOST_NESTING, true));
        if (!is_sound && values == 0) {
            return false;
        }
        sound += is_sound;
        pass_value(&w);
        /* The rest of a line that is no JSON counts once. */
        while (!is_sound && w.token.kind != TOKEN_END && w.token.indent == NOT_FIRST_ON_LINE) {
            advance(&w);
        }
    }
    return 2 * sound > values;
}

static void add_proposal(const survey *w, proposal *p, proposal_list *list) {
    if (w->lines_above > 0) {
        propose_number(p, "skip", w->lines_above);
        proposal_explain(p, "Other text stands above it.");
    }
    if (w->has_nan) {
        propose_switch(p, "allow-nan");
        proposal_explain(p, "It holds NaN or Infinity, which strict JSON lacks.");
    }
    proposals_add(list, p);
}

/* An index is a step only past a few elements, which are no records themselves. */
static bool is_in_a_record(const survey *w, const array_summary *a) {
    bool found = w->top.elements > A_FEW;
    for (const array_summary *b = w->arrays; b < w->arrays + w->array_count; b++) {
        found |= lies_within(a, b) && b->elements > A_FEW;
    }
    return found;
}

/* An array of many records should hold most of the bytes, alone or with others of its kind. */
static int score_of_array(const survey *w, const array_summary *a) {
    int share = percent(a->bytes, w->bytes.length);
    if (2 * (a->objects + a->arrays) <= a->elements) {
        return share >= MOSTLY && a->elements >= SEVERAL && !a->is_in_array ? SCORE_STRONG : 0;
    }
    if (a->is_in_array) {
        bool fills = share >= MOSTLY && (a->objects > 0 || w->array_count < A_FEW);
        return fills && !is_in_a_record(w, a) ? SCORE_CERTAIN : 0;
    }
    size_t in_lists = 0;
    for (const array_summary *b = w->arrays; b < w->arrays + w->array_count; b++) {
        in_lists += !b->is_in_array && 2 * b->objects > b->elements ? b->bytes : 0;
    }
    return percent(max_size(in_lists, a->bytes), w->bytes.length) >= HALF && share >= A_TRACE
               ? SCORE_CLEAR + JSON_FOR_SHARE * share / 100
           : share >= A_TRACE ? SCORE_POSSIBLE
                              : 0;
}

/* Objects are likelier records than arrays or numbers are. */
static bool has_rival(const survey *w, const array_summary *a) {
    bool found = false;
    for (const array_summary *b = w->arrays; b < w->arrays + w->array_count; b++) {
        found |= b != a && !a->is_in_array && !b->is_in_array && b->objects > 1 &&
                 percent(b->bytes, a->bytes) >= (a->objects > 0 ? A_THIRD : A_TRACE);
    }
    return found;
}

static void propose_container(proposal *p, const array_summary *a) {
    propose_text(p, a->is_object ? "members" : "path", slice_of(a->pointer));
}

static void propose_paths(const text_sample *s, const survey *w, proposal_list *list) {
    for (const array_summary *a = w->arrays; a < w->arrays + w->array_count; a++) {
        if (a->is_object && s->is_named) {
            continue; /* its option is that of another framing */
        }
        proposal p = {.kind = a->is_object ? "a JSON object of records" : "JSON in a wrapper",
                      .score = score_of_array(w, a)};
        int share = percent(a->bytes, w->bytes.length);
        propose_container(&p, a);
        if (a->pointer[0] == '\0') {
            proposal_explain(&p, "Each member of the top-level object is a record.");
        } else {
            proposal_explain(&p, "The %s at %s holds %d%% of the %s.", a->is_object ? "object" : "array",
                             escaped_excerpt(a->pointer, strlen(a->pointer), 60).text, share,
                             s->final ? "file" : "sample");
        }
        if (has_rival(w, a)) {
            proposal_doubt(&p, "Another array or object in it could hold the records.");
        } else if (a->objects + a->arrays < 2 || share < HALF) {
            proposal_doubt(&p, "The whole of it could also be one record.");
        }
        add_proposal(w, &p, list);
    }
}

static void propose_whole(const text_sample *s, const survey *w, proposal_list *list) {
    proposal p = {.kind = "JSON values", .score = SCORE_CERTAIN - 1};
    /* An array on each line is a row, unless it is a page of objects. */
    bool has_elements =
        w->top_arrays == w->top_values && (w->top_values == 1 || w->top.objects == w->top.elements);
    has_elements = s->is_named ? !s->given->json_values && w->top_arrays > 0 : has_elements;
    if (has_elements) {
        p.kind = w->top_values == 1 ? "a JSON array" : "JSON arrays";
        proposal_explain(&p, "Each element of %s top-level array is a record.",
                         w->top_values == 1 ? "the" : "a");
    } else if (w->top_values == 1) {
        p = (proposal){.kind = "one JSON value", .score = SCORE_SURE};
        proposal_explain(&p, "The whole of it is one record.");
        if (!s->final) {
            proposal_doubt(&p, "It goes on past the sample, so an array of records may come later.");
        }
    } else {
        p.kind = w->top_lines + 1 >= w->top_values ? "JSON Lines" : p.kind;
        proposal_explain(&p, "Values follow one another, with nothing around them.");
    }
    if (!s->is_named) {
        propose_switch(&p, has_elements || w->top_arrays == 0 ? "json" : "json-values");
    }
    add_proposal(w, &p, list);
}

/* Takes comments, a Markdown fence or the guard of a web API off the start of S, and counts their lines. */
static size_t drop_lines_above(text_sample *s) {
    size_t count = 0;
    size_t end = 0;
    line_walk lines = lines_of_sample(s);
    for (slice line; s->given->skip == 0 && next_line(&lines, &line) && line.length > 0 &&
                     is_one_of(line.data[0], "/#`)");
         count++) {
        end = lines.at;
    }
    s->bytes = slice_from(s->bytes, end);
    return count;
}

static recut_status propose_json(const text_sample *whole, proposal_list *list, recut_error *err) {
    (void)err;
    text_sample rest = *whole;
    size_t lines_above = drop_lines_above(&rest);
    const text_sample *s = &rest;
    if (is_json(s)) {
        survey w = survey_of(s->bytes);
        w.lines_above = lines_above;
        walk_top_values(&w);
        if (s->given->path.data != NULL || s->given->members.data != NULL) {
            const char *kind = s->given->path.data != NULL ? "JSON in a wrapper" : "a JSON object of records";
            add_proposal(&w, &(proposal){.kind = kind, .score = SCORE_STRONG, .why = "As the options say."},
                         list);
            return RECUT_OK;
        }
        propose_whole(s, &w, list);
        if (!s->given->json_values && w.top_values == 1) {
            propose_paths(s, &w, list);
        }
    }
    return RECUT_OK;
}

/* The other detector speaks for both framings, unless this one is named. */
static recut_status propose_json_values(const text_sample *s, proposal_list *list, recut_error *err) {
    return s->is_named ? propose_json(s, list, err) : RECUT_OK;
}

/* A small document may well be wanted whole, though hardly an object of records at a path. */
static recut_status improve_json(const framing *f, const text_sample *s, uint64_t records, proposal *p,
                                 recut_error *err) {
    (void)err;
    bool is_big = s->bytes.length >= min_size(4 * GLANCE_BYTES, f->max_record);
    const char *path = option_string(&f->options->path);
    if (records > 1 || (!is_big && path == NULL) || !is_json(s)) {
        return RECUT_OK;
    }
    survey w = survey_of(s->bytes);
    walk_top_values(&w);
    const array_summary *best = NULL;
    for (const array_summary *a = w.arrays; a < w.arrays + w.array_count; a++) {
        /* Of a record past the limit, any array of records is worth naming. */
        int score = path != NULL ? (a->is_object && strcmp(a->pointer, path) == 0 ? SCORE_SURE : 0)
                    : records == 0 && a->objects > 0 && !a->is_in_array
                        ? SCORE_SURE + JSON_FOR_SHARE * percent(a->bytes, w.bytes.length) / 100
                        : score_of_array(&w, a);
        if (score >= SCORE_SURE && score > p->score) {
            best = a;
            p->score = score;
        }
    }
    if (best != NULL) {
        propose_container(p, best);
        proposal_explain(p, "one record holds a whole %s can be the records",
                         best->is_object ? "object, whose members" : "array, whose elements");
    }
    return RECUT_OK;
}

static recut_status improve_json_values(const framing *f, const text_sample *s, uint64_t records, proposal *p,
                                        recut_error *err) {
    (void)err;
    if (records > 1 || framing_is_named(f->options) || !is_json(s)) {
        return RECUT_OK;
    }
    survey w = survey_of(s->bytes);
    walk_top_values(&w);
    if (w.top_values == 1 && w.top_arrays == 1 && w.top.objects > 0) {
        p->score = SCORE_SURE;
        propose_switch(p, "json");
        proposal_explain(p, "it is named as JSON Lines, but its one record is an array");
    }
    return RECUT_OK;
}

const detector detector_json = {propose_json, improve_json};
const detector detector_json_values = {propose_json_values, improve_json_values};
const detector detector_members = {propose_json_values, NULL};
