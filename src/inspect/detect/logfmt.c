/* Lines, or the entries of a log, that are mostly key=value pairs. */
#include "fields/logfmt/pairs_kernel.h"
#include "inspect/detect/text.h"

enum { LINES_TRIED = 1024 };

typedef struct {
    size_t entries, of_pairs, later_lines;
    size_t pairs, with_words;
} pair_counts;

/* A comma after each value shows another syntax, and a key that starts otherwise shows code. */
static bool is_plain_pair(slice line, logfmt_token t) {
    return t.kind >= TOKEN_PAIR &&
           (is_letter(t.key.data[0]) || is_one_of(t.key.data[0], "_@") || t.key.data[0] >= 0x80) &&
           !is_one_of(line.data[t.end - 1], ",;") && !starts_with(slice_from(line, t.end), slice_of(","));
}

static void count_entry(const text_sample *s, slice line, pair_counts *c) {
    size_t pairs = 0;
    size_t others = 0;
    logfmt_line start = LINE_IS_NEW;
    for (logfmt_token t = {.end = 0};
         (t = next_logfmt_token[s->isa](line, t.end, &start)).kind != TOKEN_NONE;) {
        *(is_plain_pair(line, t) ? &pairs : &others) += 1;
    }
    c->entries++;
    c->pairs += pairs;
    c->of_pairs += pairs >= 2 && pairs >= others;
    c->with_words += start == LINE_OF_WORDS;
}

/* START may be NULL, for entries of one line. */
static recut_status count_entries(const text_sample *s, const regex *start, regex_match **match,
                                  pair_counts *c, recut_error *err) {
    line_walk lines = lines_of_sample(s);
    for (slice line; c->entries + c->later_lines < LINES_TRIED && next_line(&lines, &line);) {
        if (without_white_space(line).length == 0) {
            continue;
        }
        recut_status status = start != NULL ? regex_search(start, line, match, err) : RECUT_OK;
        TRY(status == RECUT_NO_MEMORY ? status : RECUT_OK);
        if (status == RECUT_OK) {
            count_entry(s, line, c);
        } else {
            c->later_lines++;
        }
    }
    return RECUT_OK;
}

static recut_status count_under(const text_sample *s, const char *pattern, pair_counts *c, recut_error *err) {
    regex *start = NULL;
    regex_match *match = NULL;
    *c = (pair_counts){0};
    recut_status status = pattern != NULL ? regex_compile(slice_of(pattern), 0, &start, err) : RECUT_OK;
    status = status == RECUT_OK ? count_entries(s, start, &match, c, err) : status;
    regex_free(start);
    regex_match_free(match);
    return status == RECUT_NO_MEMORY ? status : RECUT_OK;
}

static const char *likely_start(const text_sample *s, const proposal_list *list) {
    const char *pattern = option_string(&s->given->start);
    for (size_t i = 0; pattern == NULL && i < list->count && list->items[i].score >= SCORE_LIKELY; i++) {
        pattern = proposal_value(&list->items[i], "start");
    }
    return pattern;
}

recut_status propose_logfmt(const text_sample *s, proposal_list *list, recut_error *err) {
    const recut_options *given = s->given;
    if (given->sep.data != NULL || given->widths.data != NULL || given->header ||
        (s->is_named && given->lines != 1 && given->start.data == NULL)) {
        return RECUT_OK;
    }
    pair_counts c;
    TRY(count_under(s, NULL, &c, err));
    const char *start = c.of_pairs < c.entries || given->start.data != NULL ? likely_start(s, list) : NULL;
    TRY(start != NULL && c.of_pairs > 0 ? count_under(s, start, &c, err) : RECUT_OK);
    if (c.of_pairs == 0) {
        return RECUT_OK;
    }
    const int share = percent(c.of_pairs, c.entries);
    proposal p = {.kind = "a log of key=value pairs",
                  .score = share >= MOSTLY && c.pairs >= SEVERAL ? SCORE_OVER_LOGS
                           : share >= MOSTLY                     ? SCORE_LIKELY
                           : share >= A_PART && !s->is_named     ? SCORE_POSSIBLE
                                                                 : 0};
    if (start != NULL && c.later_lines > 0) {
        propose_text(&p, "start", slice_of(start));
    }
    propose_switch(&p, "logfmt");
    proposal_explain(&p, "%s %s are made of key=value pairs.",
                     share == 100      ? "All"
                     : share >= MOSTLY ? "Most"
                                       : "Some",
                     c.later_lines > 0 ? "entries" : "lines");
    if (c.with_words + c.later_lines > 0) {
        proposal_explain(&p, "The words outside pairs are the field #text.");
    }
    proposals_add(list, &p);
    return RECUT_OK;
}
