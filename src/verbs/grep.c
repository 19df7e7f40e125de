#include "base/utf8.h"
#include "verbs/batch_output.h"
#include "verbs/grep_encoding.h"
#include "verbs/grep_hint.h"
#include "verbs/grep_widths.h"
#include "verbs/keyed.h"

typedef struct {
    const grep_request *request;
    regex *pattern;
    bool reads_characters; /* else it matches the bytes, whatever encoding a file declares */
    record_output out;
    uint64_t chosen;
    grep_hint hint;
    bool needs_utf8;
    grep_encoding encoding;
    bool counts_widths;
    grep_widths widths;
} search;

typedef struct {
    keyed_scratch keyed;
    record_decoder decoder;
    regex_match *match;
    batch_output output;
    bool is_all_ascii;
    grep_widths widths;
    recut_status status; /* a failure comes after the records chosen before it */
    recut_error failure;
} grep_scratch;

/* Each returns RECUT_OK for a match, RECUT_END for none, or a failure. */

static recut_status search_text(const search *s, const batch *b, size_t index, slice text, grep_scratch *g) {
    recut_status status = regex_search(s->pattern, text, &g->match, &g->failure);
    return status <= RECUT_END ? status : fail_at_record(b, index, &g->failure);
}

static recut_status search_record(const search *s, const batch *b, size_t index, grep_scratch *g) {
    slice record = batch_record(b, index);
    if (s->reads_characters &&
        record_as_text(&b->input->framing, &g->decoder, &record, &g->failure) != RECUT_OK) {
        return fail_at_record(b, index, &g->failure);
    }
    return search_text(s, b, index, record, g);
}

/* A key that is missing or null matches nothing, not even an empty pattern. */
static recut_status search_field(const search *s, const batch *b, size_t index, field value,
                                 grep_scratch *g) {
    if (value.kind == FIELD_MATCHES) {
        recut_status status = RECUT_END;
        for (size_t i = 0; status == RECUT_END && i < field_match_count(value); i++) {
            status = search_field(s, b, index, *field_match(value, i), g);
        }
        return status;
    }
    slice text;
    TRY(field_text(&b->input->framing, value, &g->keyed.text, &text, &g->failure));
    return value.kind > FIELD_NULL ? search_text(s, b, index, text, g) : RECUT_END;
}

static recut_status search_keys(const search *s, const batch *b, size_t index, grep_scratch *g) {
    const selector *keys = &g->keyed.keys;
    TRY(keyed_find(&g->keyed, b, index, NULL, &g->failure));
    recut_status status = RECUT_END;
    for (size_t i = 0; status == RECUT_END && i < keys->count; i++) {
        status = search_field(s, b, index, keys->fields[i], g);
    }
    return status;
}

static recut_status choose(void *context, const batch *b, keyed_scratch *scratch, recut_error *err) {
    const search *s = context;
    grep_scratch *g = (grep_scratch *)scratch;
    batch_output *o = &g->output;
    g->status = RECUT_OK;
    g->is_all_ascii = s->needs_utf8 && utf8_is_ascii(b->bytes, b->length);
    o->chosen.bytes.length = 0;
    for (uint32_t i = 0; i < b->count && g->status == RECUT_OK; i++) {
        recut_status status = s->request->keys != NULL ? search_keys(s, b, i, g) : search_record(s, b, i, g);
        if (status > RECUT_END) {
            g->status = status;
        } else if ((status == RECUT_OK) != s->request->invert) {
            TRY(ARRAY_APPEND(o->chosen, &i, err));
        }
    }
    o->next = 0;
    o->end = ARRAY_COUNT(o->chosen);
    g->widths = grep_widths_of(b, o->chosen.items, s->counts_widths ? o->end : 0, 0);
    return s->request->count_only ? RECUT_OK : batch_output_format(o, &s->out, b, err);
}

static recut_status print_chosen(void *context, const batch *b, keyed_scratch *scratch, recut_error *err) {
    search *s = context;
    grep_scratch *g = (grep_scratch *)scratch;
    s->chosen += g->output.end;
    if (s->chosen == 0 && s->request->keys == NULL && !s->request->invert) {
        TRY(grep_hint_take(&s->hint, s->pattern, s->request->pattern, b, err));
    }
    if (s->counts_widths && g->status == RECUT_OK) {
        grep_widths_take(&s->widths, b, g->output.chosen.items, ARRAY_COUNT(g->output.chosen), g->widths);
    }
    if (!s->request->count_only) {
        TRY(batch_output_write(&g->output, &s->out, b, err));
    }
    if (g->status != RECUT_OK) {
        *err = g->failure;
        return g->status;
    }
    return s->needs_utf8 ? grep_encoding_take(&s->encoding, b, g->is_all_ascii, err) : RECUT_OK;
}

static void free_scratch(void *scratch) {
    grep_scratch *g = scratch;
    record_decoder_free(&g->decoder);
    regex_match_free(g->match);
    batch_output_free(&g->output);
}

recut_status grep_records(const input_set *in, const form *as, const grep_request *request, verb_output out,
                          uint64_t *chosen, recut_error *err) {
    search s = {.request = request, .out = {.form = as, .to = out}};
    unsigned flags = REGEX_EACH_LINE | (request->ignore_case ? REGEX_CASELESS : 0U) |
                     (request->literal ? REGEX_LITERAL : 0U);
    TRY(regex_compile(slice_of(request->pattern), flags, &s.pattern, err));
    const bool is_decoded = records_need_decoding(&in->config.framing); /* by an option: it may be EBCDIC */
    s.reads_characters = request->keys == NULL && (is_decoded || regex_reads_characters(s.pattern));
    slice pattern = slice_of(request->pattern);
    s.needs_utf8 =
        !utf8_is_ascii(pattern.data, pattern.length) && utf8_is_valid(pattern.data, pattern.length);
    input_set checked = *in;
    if (s.reads_characters && in->config.framing.recovers && records_may_need_decoding(&in->config.framing)) {
        checked.config.validator.next = &decodable_records;
    }
    const framing *f = &in->config.framing;
    if (in->config.validator.counts_widths && framing_has_columns(f) && !f->expects_header &&
        f->options->columns == 0) {
        checked.config.validator.counts_widths = false;
        s.counts_widths = !in->config.silent;
    }
    keyed_input plan = {.in = &checked,
                        .keys = request->keys,
                        .use = LIST_OF_SEARCHED_KEYS,
                        .context = &s,
                        .work = choose,
                        .commit = print_chosen,
                        .scratch_size = sizeof(grep_scratch),
                        .free_scratch = free_scratch,
                        .serves = out.records};
    recut_status status = keyed_read(&plan, err);
    if (status == RECUT_OK && s.chosen == 0) {
        grep_hint_give(&s.hint, in->config.options);
    }
    regex_free(s.pattern);
    *chosen = s.chosen;
    return status;
}
