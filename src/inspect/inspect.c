#include "inspect/inspect.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "base/os.h"
#include "inspect/detect/text.h"
#include "inspect/edges.h"
#include "inspect/null_mark.h"
#include "inspect/trial.h"
#include "options/spelling.h"
#include "source/file.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* A masked sample may be three times as long as what it stands for, so it is cut to this. */
#define MASKED_BYTES (4 * MIB)

typedef struct {
    const recut_options *options;
    const char *name;
    bool seeks_edges;
    stream *bytes;       /* NULL once the search for those has taken them over */
    proposal given;      /* the options that say how to read */
    recut_error refusal; /* why the first proposal that failed did; its code is RECUT_OK until one has */
    const char *refused_kind;
    int refused_score;
} request;

static recut_status repeat_option(const recut_options *options, const char *name, proposal *p,
                                  recut_error *err) {
    option_value value = options_value(options, name);
    if (!options_is_set(options, name) || proposal_value(p, name) != NULL) {
        return RECUT_OK;
    }
    if (value.is_switch) {
        propose_switch(p, name);
    } else if (value.text.data == NULL) {
        propose_number(p, name, value.number);
    } else {
        (value.takes_escapes ? propose_bytes : propose_text)(p, name, value.text);
    }
    return p->score > 0 ? RECUT_OK
                        : FAIL(err, RECUT_USAGE,
                               "inspect takes a " OPTION("%s") " of at most %d bytes of UTF-8", name,
                                                         LONGEST_PROPOSED_VALUE);
}

static recut_status repeat_options(const recut_options *options, const char *const *names, proposal *p,
                                   recut_error *err) {
    for (; names != NULL && *names != NULL; names++) {
        TRY(repeat_option(options, *names, p, err));
    }
    return RECUT_OK;
}

static recut_status collect_given(request *r, recut_error *err) {
    r->given = (proposal){
        .kind = "the framing that you named", .score = SCORE_POSSIBLE, .why = "As the options say."};
    const framing_type *type = NULL;
    for (size_t i = 0; (type = framing_type_at(i)) != NULL; i++) {
        TRY(repeat_option(r->options, type->name, &r->given, err));
    }
    for (size_t i = 0; (type = framing_type_at(i)) != NULL; i++) {
        TRY(repeat_options(r->options, type->bound_options, &r->given, err));
        TRY(repeat_options(r->options, type->field_options, &r->given, err));
    }
    TRY(repeat_options(r->options, NAMES("skip", "skip-after-header", "footer", "trailer", "encoding"),
                       &r->given, err));
    return r->options->max_record != 64 * MIB ? repeat_option(r->options, "max-record", &r->given, err)
                                              : RECUT_OK;
}

/* The option that chooses the framing comes first, and a given value stands. */
static proposal with_given(const request *r, const proposal *p) {
    bool is_named = framing_is_named(r->options);
    proposal merged = *p;
    merged.option_count = 0;
    for (const proposal *const *from =
             (const proposal *const[]){is_named ? &r->given : p, is_named ? p : &r->given, NULL};
         *from != NULL; from++) {
        for (const proposed_option *o = (*from)->options; o < (*from)->options + (*from)->option_count; o++) {
            const char *given = proposal_value(&r->given, o->name);
            if (proposal_value(&merged, o->name) == NULL && merged.option_count < MOST_PROPOSED_OPTIONS) {
                proposed_option *kept = &merged.options[merged.option_count++];
                *kept = *o;
                memcpy(kept->value, given != NULL ? given : o->value, sizeof kept->value);
            }
        }
    }
    return merged;
}

static recut_status text_of(const request *r, const file_sample *sample, text_sample *text,
                            recut_error *err) {
    *text = (text_sample){.name = name_of_path(r->name),
                          .given = r->options,
                          .bytes = buffer_slice(&sample->bytes),
                          .final = sample->is_whole};
    TRY(isa_choose(&text->isa, err));
    slice mark = slice_of("\xEF\xBB\xBF");
    text->bytes = slice_from(text->bytes, starts_with(text->bytes, mark) ? mark.length : 0);
    line_walk lines = lines_of_sample(text);
    slice line;
    for (uint64_t skipped = 0; skipped < r->options->skip && next_line(&lines, &line);) {
        skipped++;
    }
    text->bytes = slice_from(text->bytes, lines.at);
    return RECUT_OK;
}

/* Reading a table stops where it has a doubt about the header or the quotes. This settles that by a guess,
 * and says whether it could. */
static bool settle_by_guess(proposal *p, const recut_error *stop) {
    if (proposal_value(p, "csv") == NULL || p->option_count == MOST_PROPOSED_OPTIONS) {
        return false;
    }
    diagnostic_id cause = error_diagnostic_id(stop);
    if (diagnostic_names(diagnostic_rows[cause].option, "quote") && proposal_value(p, "quote") == NULL) {
        propose_text(p, "quote", slice_of(""));
        proposal_doubt(p, "If quotes do enclose its fields, use " OPTION_AS("quote", "\"") ".");
        return true;
    }
    if (proposal_value(p, "header") == NULL && proposal_value(p, "no-header") == NULL) {
        propose_switch(p, cause == DIAGNOSTIC_FIRST_ROW_IS_DATA ? "no-header" : "header");
        p->doubt[0] = (char)(cause == DIAGNOSTIC_FIRST_ROW_IS_DATA ? '\0' : p->doubt[0]);
        proposal_doubt(p, "It is not clear which line, if any, is the header.");
        return true;
    }
    return false;
}

/* Sets its score to 0 if the sample cannot be read so. */
static recut_status try_proposal(request *r, const file_sample *sample, proposal *p, uint64_t *records,
                                 recut_error *err) {
    recut_options *options = NULL;
    trial_counts counts = {0};
    recut_status status = trial_options(r->options, p, &options, err);
    status = status == RECUT_OK ? trial_read(options, r->name, sample, &counts, NULL, err) : status;
    bool needs_stored_bytes = options != NULL && options_reads_binary(options);
    recut_options_free(options);
    if (status == RECUT_NO_MEMORY || status == RECUT_CANCELLED) {
        return status;
    }
    if (status == RECUT_USAGE && settle_by_guess(p, err)) {
        return try_proposal(r, sample, p, records, err);
    }
    if (status != RECUT_OK && r->refusal.code == RECUT_OK) {
        r->refusal = *err;
        r->refused_kind = p->kind;
        r->refused_score = p->score;
    }
    if (status != RECUT_OK || (needs_stored_bytes && sample->is_masked)) {
        p->score = 0;
    } else if (counts.bad_records > 0 && counts.bad_records >= counts.records) {
        proposal_doubt(p, "Too many of its records are bad.");
        p->score = counts.bad_records >= A_FEW && p->score > SCORE_LINES ? SCORE_LINES - 1 : p->score;
    }
    *records = counts.records;
    return RECUT_OK;
}

typedef struct {
    candidate items[MOST_PROPOSALS];
    size_t count;
} candidate_list;

static void insert_by_score(candidate_list *list, const candidate *c) {
    size_t at = list->count++;
    for (; at > 0 && list->items[at - 1].proposal.score < c->proposal.score; at--) {
        list->items[at] = list->items[at - 1];
    }
    list->items[at] = *c;
}

typedef struct {
    proposal_list proposals;
    candidate_list tried;
} workspace;

static recut_status rank(request *r, const file_sample *sample, workspace *w, recut_error *err) {
    text_sample text;
    w->proposals.count = w->tried.count = 0;
    TRY(text_of(r, sample, &text, err));
    TRY(detect_framings(&text, &w->proposals, err));
    for (size_t i = 0; i < w->proposals.count; i++) {
        const proposal *p = &w->proposals.items[i];
        candidate c = {.proposal = with_given(r, p)};
        if (w->tried.count < MOST_CANDIDATES || p->score > w->tried.items[0].proposal.score) {
            TRY(try_proposal(r, sample, &c.proposal, &c.records, err));
            if (c.proposal.score > 0) {
                insert_by_score(&w->tried, &c);
            }
        }
    }
    if (w->tried.count == 0 && framing_is_named(r->options)) {
        candidate c = {.proposal = r->given};
        r->refusal.code = RECUT_OK;
        TRY(try_proposal(r, sample, &c.proposal, &c.records, err));
        w->tried.items[0] = c;
        w->tried.count = c.proposal.score > 0;
    }
    return RECUT_OK;
}

/* Returns whether the candidates are better than those in RESULT, and are now there. */
static bool take_if_better(const candidate_list *tried, inspection *result) {
    if (tried->count == 0 || (result->candidate_count > 0 &&
                              tried->items[0].proposal.score <= result->candidates[0].proposal.score)) {
        return false;
    }
    result->candidate_count = min_size(tried->count, MOST_CANDIDATES);
    memcpy(result->candidates, tried->items, result->candidate_count * sizeof(candidate));
    return true;
}

/* No encoding is guessed. Text that is not UTF-8 is tried with its other bytes masked in each way, and as it
 * is; the version with the clearest structure is kept. */
static recut_status rank_versions(request *r, workspace *w, inspection *result, recut_error *err) {
    file_sample *sample = &result->sample;
    file_sample best = {0};
    recut_status status = RECUT_OK;
    bool is_masked = !sample->is_utf8 && !options_reads_binary(r->options);
    for (masking how = MASK_BYTES; is_masked && how <= MASK_PAIRS && status == RECUT_OK; how++) {
        file_sample masked = *sample;
        size_t taken = 0;
        masked.bytes = (buffer){0};
        status = append_masked(&masked.bytes, buffer_slice(&sample->bytes), how, MASKED_BYTES, &taken, err);
        masked.is_whole &= taken == sample->length;
        masked.is_masked = true;
        masked.length = taken;
        status = status == RECUT_OK ? rank(r, &masked, w, err) : status;
        if (status == RECUT_OK && take_if_better(&w->tried, result)) {
            buffer_free(&best.bytes);
            best = masked;
        } else {
            buffer_free(&masked.bytes);
        }
    }
    status = status == RECUT_OK ? rank(r, sample, w, err) : status;
    if (status != RECUT_OK || take_if_better(&w->tried, result) || best.bytes.data == NULL) {
        buffer_free(&best.bytes);
    } else {
        buffer_free(&sample->bytes);
        *sample = best;
    }
    if (status == RECUT_OK && result->candidate_count == 0) {
        *err = r->refusal;
        return err->code;
    }
    return status;
}

/* By the places of its space, digits and letters, nearly all of which are no ASCII. */
static bool looks_like_ebcdic(slice bytes) {
    enum { FEWEST = 32, MOST = 4096, SPACE = 0x40, SHARE = 85 };
    const size_t length = min_size(bytes.length, MOST);
    size_t alike = 0;
    size_t spaces_and_digits = 0;
    for (size_t i = 0; i < length; i++) {
        const uint8_t byte = bytes.data[i];
        alike += byte == SPACE || (byte > 0x80 && byte >> 4 != 0xB && (byte & 15) <= 9);
        spaces_and_digits += byte == SPACE || (byte >= 0xF0 && byte <= 0xF9);
    }
    return length >= FEWEST && 100 * alike >= SHARE * length && 4 * spaces_and_digits >= length;
}

static recut_status note_encoding(inspection *result, recut_error *err) {
    const file_sample *s = &result->sample;
    if (s->is_utf8 || looks_binary(buffer_slice(&s->bytes))) {
        return RECUT_OK;
    }
    result->needs_encoding = true;
    if (looks_like_ebcdic(buffer_slice(&s->bytes))) {
        return inspection_note(result, err,
                               "It looks like EBCDIC. Ask its maker for the layout, and add %s and %s with a "
                               "code page, such as %s.",
                               OPTION_AS("bytes", "N"),
                                         OPTION_AS("widths", "LIST"), OPTION_AS("encoding", "cp037"));
    }
    slice rest = slice_from(buffer_slice(&s->bytes), s->invalid_offset);
    char bytes[32] = "";
    for (size_t i = 0; i < min_size(rest.length, 6); i++) {
        snprintf(bytes + 3 * i, sizeof bytes - 3 * i, " %02x", rest.data[i]);
    }
    return inspection_note(result, err,
                           "It stops being UTF-8 on line %" PRIu64 " (byte %" PRIu64 "), at the bytes%s. "
                           "Ask its maker for the encoding, "
                           "and add " OPTION_AS("encoding", "NAME") ": such as cp1252, gbk or shift_jis.",
                                                s->invalid_line, s->invalid_offset, bytes);
}

/* Plain lines are what is left when nothing else fits, so they are in doubt if something nearly does. */
static void settle_doubt(const request *r, inspection *result) {
    proposal *best = &result->candidates[0].proposal;
    const proposal *next = result->candidate_count > 1 ? &result->candidates[1].proposal : NULL;
    bool is_guess = !framing_is_named(r->options) && best->score != SCORE_LINES;
    if (best->doubt[0] != '\0') {
        return;
    }
    if (r->refused_score > best->score) {
        proposal_doubt(best, "It looks like %s, but cannot be read so.", r->refused_kind);
    } else if (best->score == SCORE_LINES && next != NULL && next->score >= SCORE_NEARLY_LINES) {
        proposal_doubt(best, "It could also be %s.", next->kind);
    } else if (is_guess && best->score < SCORE_SURE) {
        proposal_doubt(best, "The signs of it are weak, so check the records.");
    } else if (result->candidates[0].records == 0 && result->sample.length > 0) {
        proposal_doubt(best, "No record ends in the sample.");
    }
}

static recut_status inspect_sample(request *r, const recut_error *break_off, inspection *result,
                                   recut_error *err) {
    TRY(collect_given(r, err));
    TRY(buffer_printf(&result->name, err, "%s", ESCAPED(name_of_path(r->name))));
    TRY(options_reads_binary(r->options) ? RECUT_OK : note_encoding(result, err));
    if (break_off->code != RECUT_OK) {
        TRY(inspection_note(result, err, "The sample ends early: %s.", break_off->text));
    }
    bool is_incomplete = ARRAY_COUNT(result->notes) > 0;
    workspace *w = os_malloc(sizeof *w);
    if (w == NULL) {
        return FAIL_MEMORY(err);
    }
    recut_status status = rank_versions(r, w, result, err);
    free(w);
    TRY(status);
    settle_doubt(r, result);
    if (r->refused_score > result->candidates[0].proposal.score) {
        TRY(inspection_note(result, err, "As %s, it is refused: %s.", r->refused_kind, r->refusal.text));
    }
    TRY(r->seeks_edges ? inspection_propose_edges(result, r->options, r->name, &r->bytes, err) : RECUT_OK);
    TRY(r->seeks_edges ? inspection_propose_null(result, r->options, r->name, err) : RECUT_OK);
    for (candidate *c = result->candidates; c < result->candidates + result->candidate_count; c++) {
        spell_options(result->spelling, c->proposal.why, sizeof c->proposal.why);
        spell_options(result->spelling, c->proposal.doubt, sizeof c->proposal.doubt);
    }
    result->is_sure = result->candidates[0].proposal.doubt[0] == '\0' && !is_incomplete;
    TRY(trial_options(r->options, &result->candidates[0].proposal, &result->options, err));
    trial_counts counts;
    TRY(trial_read(result->options, r->name, &result->sample, &counts, result, err));
    result->candidates[0].records = counts.records;
    TRY(inspection_take_fields(result, r->name, err));
    return inspection_write_commands(result, r->name, err);
}

static recut_status inspect_as_requested(request *r, inspection *result, recut_error *err) {
    *result = (inspection){.spelling = r->options->spelling};
    recut_error break_off;
    recut_status status = sample_read(r->options, r->bytes, &result->sample, &break_off, err);
    status = status == RECUT_OK ? inspect_sample(r, &break_off, result, err) : status;
    stream_close(r->bytes);
    return status;
}

recut_status inspect_stream(const recut_options *options, const char *name, stream *bytes, inspection *result,
                            recut_error *err) {
    return inspect_as_requested(&(request){options, name, .bytes = bytes}, result, err);
}

recut_status inspect_with_edges(const recut_options *options, const char *name, stream *bytes,
                                inspection *result, recut_error *err) {
    return inspect_as_requested(&(request){options, name, .seeks_edges = true, .bytes = bytes}, result, err);
}

void inspection_free(inspection *result) {
    for (size_t i = 0; i < result->candidate_count; i++) {
        buffer_free(&result->candidates[i].flags);
    }
    for (size_t i = 0; i < ARRAY_COUNT(result->fields); i++) {
        buffer_free(&result->fields.items[i].name);
        buffer_free(&result->fields.items[i].label);
        buffer_free(&result->fields.items[i].each);
        for (size_t j = 0; j < RECORDS_SHOWN; j++) {
            buffer_free(&result->fields.items[i].examples[j]);
        }
    }
    for (size_t i = 0; i < result->record_count; i++) {
        buffer_free(&result->records[i].text);
    }
    for (size_t i = 0; i < ARRAY_COUNT(result->notes); i++) {
        buffer_free(&result->notes.items[i]);
    }
    for (size_t i = 0; i < result->offer_count; i++) {
        buffer_free(&result->offers[i].command);
    }
    buffer_free(&result->fields.bytes);
    buffer_free(&result->notes.bytes);
    buffer_free(&result->name);
    buffer_free(&result->command);
    buffer_free(&result->log_flags);
    buffer_free(&result->sample.bytes);
    recut_options_free(result->options);
    *result = (inspection){0};
}
