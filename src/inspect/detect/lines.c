/* Plain lines, and groups of a fixed number of them. */
#include "base/wide_text.h"
#include "inspect/detect/table.h"

enum { LINES_COMPARED = 512, LONGEST_LABEL = 24 };

/* What a line has in common with those at its place in other groups: a label such as "name:", or else the
 * kind of its first character. */
static uint32_t shape_of(slice line) {
    uint32_t label = 1;
    for (size_t i = 0; i < min_size(line.length, LONGEST_LABEL) && !is_digit(line.data[i]); i++) {
        label = label * 31 + line.data[i];
        if (is_one_of(line.data[i], ":=")) {
            return label;
        }
    }
    uint8_t first = line.length > 0 ? line.data[0] : 0;
    return is_digit(first) ? '0' : is_letter(first) || first >= 0x80 ? 'a' : first;
}

static bool all_differ(const uint32_t *shapes, size_t count) {
    bool differ = true;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < i; j++) {
            differ &= shapes[i] != shapes[j];
        }
    }
    return differ;
}

static void propose_groups(const text_sample *s, proposal_list *list) {
    uint32_t shapes[LINES_COMPARED];
    size_t count = 0;
    line_walk lines = lines_of_sample(s);
    for (slice line; count < LINES_COMPARED && next_line(&lines, &line);) {
        shapes[count++] = shape_of(line);
    }
    for (size_t period = 1; period <= GROUP_MOST_LINES && A_FEW * period <= count; period++) {
        size_t alike = 0;
        size_t like_the_last = 0;
        for (size_t i = period; i < count; i++) {
            alike += shapes[i] == shapes[i % period];
            like_the_last += shapes[i] == shapes[i - 1];
        }
        /* Empty lines between groups make paragraphs, which do not depend on a count. */
        if (percent(alike, count - period) >= ALL_BUT_DAMAGE &&
            percent(like_the_last, count - period) <= MOSTLY) {
            bool is_spaced = shapes[period - 1] == shape_of((slice){0});
            bool is_clear = count >= GROUP_REPEATS * period && all_differ(shapes, period);
            proposal p = {.kind = "groups of lines",
                          .score = is_spaced || (!is_clear && period > GROUP_USUAL_LINES) ? SCORE_POSSIBLE
                                   : is_clear                                             ? SCORE_SURE
                                                                                          : SCORE_LIKELY};
            propose_number(&p, "lines", period);
            proposal_explain(&p, "The layout of the lines repeats after every %zu.", period);
            proposals_add(list, &p);
            return;
        }
    }
}

static recut_status propose_lines(const text_sample *s, proposal_list *list, recut_error *err) {
    (void)err;
    if (s->is_named) {
        if (s->given->lines == 1) {
            table_propose(s, TABLE_OF_LINES, list);
        }
        return RECUT_OK;
    }
    proposal p = {.kind = "plain lines", .score = SCORE_LINES};
    propose_number(&p, "lines", 1);
    const char *wide = wide_text_encoding(s->bytes);
    if (wide != NULL) {
        p.kind = "text in a wide encoding";
        proposal_explain(&p, "NULs stand between its letters, and it has no byte-order mark.");
        proposal_doubt(&p, "Name its encoding and inspect it again; try " OPTION_AS("encoding", "%s") ".",
                                                                                    wide);
    } else if (looks_binary(s->bytes)) {
        p.kind = "not text";
        proposal_explain(&p, "It is full of control codes.");
        proposal_doubt(&p, "If its records have a fixed length, use " OPTION_AS("bytes", "N") ".");
    } else {
        proposal_explain(&p, s->bytes.length == 0 ? "It is empty."
                                                  : "No table, markup or start of an entry repeats in it.");
        doubt_if_aligned(s, &p);
        propose_groups(s, list);
    }
    proposals_add(list, &p);
    return RECUT_OK;
}

/* A pipe has no extension to say what it holds. A table without a header, and with a row on each line, is
 * read well enough as lines. */
static recut_status improve_lines(const framing *f, const text_sample *s, uint64_t records, proposal *p,
                                  recut_error *err) {
    (void)records;
    if (!s->is_pipe || framing_is_named(f->options) || f->options->sep.data != NULL) {
        return RECUT_OK;
    }
    proposal_list list = {.count = 0};
    TRY(detector_json.propose(s, &list, err));
    if (list.count == 0) {
        table_propose(s, TABLE_UNLIKE_LINES, &list);
    }
    if (list.count > 0 && list.items[0].score >= SCORE_SURE &&
        (list.items[0].doubt[0] == '\0' || proposal_value(&list.items[0], "sep") == NULL)) {
        *p = list.items[0];
        p->why[0] = '\0';
        proposal_explain(p, "it is read as plain lines, but looks like %s", p->kind);
    }
    return RECUT_OK;
}

const detector detector_lines = {propose_lines, improve_lines};
