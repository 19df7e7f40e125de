/* JSON: values, an array, or the large arrays inside a wrapper. The walk is loose, so that damage or the
 * end of the sample hides nothing that comes before it. */
#include "base/escape.h"
#include "framing/json/loose.h"
#include "framing/json/pointer.h"
#include "inspect/detect/text.h"

#include <stdio.h>

enum { MOST_STEPS = 12, MOST_ARRAYS = 16, VALUES_CHECKED = 16 };

/* An array in the first top-level value. */
typedef struct {
    char pointer[LONGEST_PROPOSED_VALUE + 1];
    size_t bytes, elements, objects, arrays;

    bool is_in_array; /* a step of the pointer is an index */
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

static size_t walk_object(survey *w, size_t steps, bool is_in_array) {
    for (advance(w); w->token.kind != '}' && w->token.kind != TOKEN_END;) {
        loose_token key = w->token;
        pass_value(w);
        uint8_t name[LONGEST_PROPOSED_VALUE];
        if (key.kind == TOKEN_STRING && w->token.kind == ':' && key.end - key.begin <= sizeof name) {
            advance(w);
            if (json_is_opener(w->token.kind) &&
                json_read_string((slice){w->bytes.data, key.end}, key.begin + 1, SIZE_MAX).whole) {
                size_t length =
                    json_string_decode((slice){w->bytes.data + key.begin + 1, key.end - key.begin - 2}, name);
                walk_step(w, (slice){name, length}, steps, is_in_array);
            }
        }
    }
    return advance(w);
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
        array_summary found = {"", end - begin, elements, objects, arrays, is_in_array};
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
        size_t length = strlen(b->pointer);
        found |=
            strncmp(b->pointer, a->pointer, length) == 0 && a->pointer[length] == '/' && b->elements > A_FEW;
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

static void propose_paths(const text_sample *s, const survey *w, proposal_list *list) {
    for (const array_summary *a = w->arrays; a < w->arrays + w->array_count; a++) {
        proposal p = {.kind = "JSON in a wrapper", .score = score_of_array(w, a)};
        int share = percent(a->bytes, w->bytes.length);
        propose_text(&p, "path", slice_of(a->pointer));
        proposal_explain(&p, "The array at %s holds %d%% of the %s.",
                         escaped_excerpt(a->pointer, strlen(a->pointer), 60).text, share,
                         s->final ? "file" : "sample");
        if (has_rival(w, a)) {
            proposal_doubt(&p, "Another array in it could hold the records.");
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
            add_proposal(
                &w,
                &(proposal){.kind = "JSON in a wrapper", .score = SCORE_STRONG, .why = "As the options say."},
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

/* A small document may well be wanted whole. */
static recut_status improve_json(const framing *f, const text_sample *s, uint64_t records, proposal *p,
                                 recut_error *err) {
    (void)err;
    bool is_big = s->bytes.length >= min_size(4 * GLANCE_BYTES, f->max_record);
    if (records > 1 || !is_big || f->options->path.data != NULL || !is_json(s)) {
        return RECUT_OK;
    }
    survey w = survey_of(s->bytes);
    walk_top_values(&w);
    const array_summary *best = NULL;
    for (const array_summary *a = w.arrays; a < w.arrays + w.array_count; a++) {
        /* Of a record past the limit, any array of records is worth naming. */
        int score = records == 0 && a->objects > 0 && !a->is_in_array
                        ? SCORE_SURE + JSON_FOR_SHARE * percent(a->bytes, w.bytes.length) / 100
                        : score_of_array(&w, a);
        if (score >= SCORE_SURE && score > p->score) {
            best = a;
            p->score = score;
        }
    }
    if (best != NULL) {
        propose_text(p, "path", slice_of(best->pointer));
        proposal_explain(p, "one record holds a whole array, whose elements can be the records");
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
