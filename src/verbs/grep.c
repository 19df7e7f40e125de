#include "record/key.h"
#include "verbs/verbs.h"

typedef struct {
    const grep_request *request;
    const form *form;
    regex *pattern;
    verb_output out;
    uint64_t chosen;
} search;

typedef struct {
    regex_match *match;
    ARRAY_OF(span) spans; /* of the chosen records */
    formatted_records all;
    buffer text;
    recut_status status; /* a failure comes after the records chosen before it */
    recut_error failure;
} findings;

static recut_status choose(const search *s, const batch *b, findings *f, recut_error *err) {
    TRY(ARRAY_RESERVE(f->spans, b->count, err));
    f->status = RECUT_OK;
    for (size_t i = 0; i < b->count && f->status == RECUT_OK; i++) {
        recut_status status = record_search(s->pattern, b, i, &f->match, &f->failure);
        if (status != RECUT_OK && status != RECUT_END) {
            f->status = status;
        } else if ((status == RECUT_OK) != s->request->invert) {
            TRY(buffer_append(&f->spans.bytes, &b->spans[i], sizeof(span), err));
        }
    }
    return RECUT_OK;
}

/* A record's number follows from its index, so all of them are formatted and the others dropped. */
static recut_status format_numbered(const form *as, const batch *b, const batch *chosen, findings *f,
                                    recut_error *err) {
    TRY(form_format(as, b, 0, b->count, &f->all, err));
    for (size_t i = 0, next = 0; next < chosen->count; i++) {
        if (b->spans[i].begin == chosen->spans[next].begin) {
            slice text = formatted_with_terminator(&f->all, i);
            TRY(buffer_append(&f->text, text.data, text.length, err));
            next++;
        }
    }
    return RECUT_OK;
}

static bool shows_numbers(const form *as) {
    bool found = false;
    for (size_t i = 0; i < as->with_count; i++) {
        found |= as->with[i] == WITH_NUMBER;
    }
    return found;
}

static recut_status work(void *context, const batch *b, void *scratch, recut_error *err) {
    const search *s = context;
    findings *f = scratch;
    TRY(choose(s, b, f, err));
    batch chosen = *b;
    chosen.spans = f->spans.items;
    chosen.count = ARRAY_COUNT(f->spans);
    if (s->request->count_only || chosen.count == 0) {
        return RECUT_OK;
    }
    return shows_numbers(s->form) ? format_numbered(s->form, b, &chosen, f, err)
                                  : form_append(s->form, &chosen, 0, chosen.count, &f->text, err);
}

static recut_status commit(void *context, const batch *b, void *scratch, recut_error *err) {
    search *s = context;
    findings *f = scratch;
    s->chosen += ARRAY_COUNT(f->spans);
    if (!s->request->count_only) {
        TRY(s->out.write(s->out.context, b->input, buffer_slice(&f->text), err));
    }
    buffer_recycle(&f->spans.bytes);
    buffer_recycle(&f->text);
    if (f->status != RECUT_OK) {
        *err = f->failure;
    }
    return f->status;
}

static void free_findings(void *context, void *scratch) {
    (void)context;
    findings *f = scratch;
    regex_match_free(f->match);
    buffer_free(&f->spans.bytes);
    buffer_free(&f->text);
    formatted_records_free(&f->all);
}

recut_status grep_records(const input_set *in, const form *as, const grep_request *request, verb_output out,
                          uint64_t *chosen, recut_error *err) {
    search s = {.request = request, .form = as, .out = out};
    unsigned flags = REGEX_EACH_LINE | (request->ignore_case ? REGEX_CASELESS : 0U) |
                     (request->literal ? REGEX_LITERAL : 0U);
    TRY(regex_compile(slice_of(request->pattern), flags, &s.pattern, err));
    consumer use = {.context = &s,
                    .work = work,
                    .commit = commit,
                    .scratch_size = sizeof(findings),
                    .free_scratch = free_findings};
    recut_status status = input_set_read(in, &use, err);
    regex_free(s.pattern);
    *chosen = s.chosen;
    return status;
}
