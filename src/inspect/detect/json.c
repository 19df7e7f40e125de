/* JSON: values, an array, the large arrays inside a wrapper, or an object of records. */
#include "base/escape.h"
#include "inspect/detect/json_survey.h"
#include "inspect/detect/text.h"

enum { VALUES_CHECKED = 16 };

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
        survey_pass_value(&w);
        /* The rest of a line that is no JSON counts once. */
        while (!is_sound && w.token.kind != TOKEN_END && w.token.indent == NOT_FIRST_ON_LINE) {
            survey_advance(&w);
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
static bool is_in_a_record(const survey *w, const container_summary *a) {
    bool found = w->top.elements > A_FEW;
    for (const container_summary *b = w->arrays; b < w->arrays + w->array_count; b++) {
        found |= lies_within(a, b) && b->elements > A_FEW;
    }
    return found;
}

/* An array of many records should hold most of the bytes, alone or with others of its kind. */
static int score_of_array(const survey *w, const container_summary *a) {
    int share = percent(a->bytes, w->bytes.length);
    if (2 * (a->objects + a->arrays) <= a->elements) {
        return share >= MOSTLY && a->elements >= SEVERAL && !a->is_in_array ? SCORE_STRONG : 0;
    }
    if (a->is_in_array) {
        bool fills = share >= MOSTLY && (a->objects > 0 || w->array_count < A_FEW);
        return fills && !is_in_a_record(w, a) ? SCORE_CERTAIN : 0;
    }
    size_t in_lists = 0;
    for (const container_summary *b = w->arrays; b < w->arrays + w->array_count; b++) {
        in_lists += !b->is_in_array && 2 * b->objects > b->elements ? b->bytes : 0;
    }
    return percent(max_size(in_lists, a->bytes), w->bytes.length) >= HALF && share >= A_TRACE
               ? SCORE_CLEAR + JSON_FOR_SHARE * share / 100
           : share >= A_TRACE ? SCORE_POSSIBLE
                              : 0;
}

/* Objects are likelier records than arrays or numbers are. */
static bool has_rival(const survey *w, const container_summary *a) {
    bool found = false;
    for (const container_summary *b = w->arrays; b < w->arrays + w->array_count; b++) {
        found |= b != a && !a->is_in_array && !b->is_in_array && b->objects > 1 &&
                 percent(b->bytes, a->bytes) >= (a->objects > 0 ? A_THIRD : A_TRACE);
    }
    return found;
}

static void propose_container(proposal *p, const container_summary *a) {
    propose_text(p, a->is_object ? "members" : "path", slice_of(a->pointer));
}

static void propose_paths(const text_sample *s, const survey *w, proposal_list *list) {
    for (const container_summary *a = w->arrays; a < w->arrays + w->array_count; a++) {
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
        survey_top_values(&w);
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
    bool is_big = s->bytes.length >= min_size(SMALL_DOCUMENT_BYTES, f->max_record);
    const char *path = option_string(&f->options->path);
    if (records > 1 || (!is_big && path == NULL) || !is_json(s)) {
        return RECUT_OK;
    }
    survey w = survey_of(s->bytes);
    survey_top_values(&w);
    const container_summary *best = NULL;
    for (const container_summary *a = w.arrays; a < w.arrays + w.array_count; a++) {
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
    survey_top_values(&w);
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
