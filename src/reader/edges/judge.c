#include "reader/edges/judge.h"

#include "base/escape.h"
#include "framing/footer/scan.h"
#include "options/warn.h"
#include "reader/edges/trailer_text.h"

#include <stdio.h>

static void describe(const edge_table *t, size_t row, edge_finding *found) {
    enum { EXCERPT_BYTES = 72 };
    const slice text = edge_text(t, row);
    found->number = edge_row_at(t->rows, row)->index + 1;
    snprintf(found->excerpt, sizeof found->excerpt, "%.*s", (int)sizeof found->excerpt - 1,
             escaped_excerpt(text.data, text.length, EXCERPT_BYTES).text);
}

/* Blank rows between the data and the footer go with it. */
static void describe_footer(const edge_table *t, size_t first, size_t rows, size_t shown,
                            edge_finding *found) {
    const framing *f = &t->input->framing;
    const size_t end = t->count - rows;
    const uint64_t kept = end > 0 ? edge_row_at(t->rows, end - 1)->index + 1 : 0;
    describe(t, shown, found);
    found->records = t->rows->counted - kept + footer_records(f);
    if (footer_records(f) == 0 && shown + 1 == t->count && strcmp(found->kind, A_TRAILER) == 0) {
        /* A pattern passes over the blank rows after the trailer. */
        found->records = edge_row_at(t->rows, shown)->index + 1 - kept;
        found->has_unexplained_number = !trailer_text_pattern(
            edge_text(t, shown), counts_before(t, first, end, shown), found->pattern, sizeof found->pattern);
    }
}

static void judge_table(const edge_table *t, bool has_ended, edge_judgement *j) {
    size_t shown = 0;
    const char *kind = NULL;
    /* A footer would hide what the columns hold, and so would a row of units. */
    size_t last = has_ended ? find_footer(t, t->count > 2, &kind, &shown) : 0;
    size_t first =
        t->input->header.length > 0 ? find_subheader(t, t->count - last, &j->subheader.kind, &shown) : 0;
    if (first > 0) {
        describe(t, shown, &j->subheader);
        j->subheader.records =
            edge_row_at(t->rows, first - 1)->index + 1 + t->input->framing.options->skip_after_header;
    }
    last = has_ended ? find_footer(t, first, &j->footer.kind, &shown) : 0;
    if (last > 0) {
        describe_footer(t, first, last, shown, &j->footer);
    }
}

recut_status edges_judge(const input *in, const edge_rows *rows, bool has_ended, edge_judgement *j,
                         recut_error *err) {
    *j = (edge_judgement){0};
    edge_table t;
    recut_status status = edge_table_open(in, rows, &t, err);
    if (status == RECUT_OK && t.count > 0 && in->framing.declared_encoding[0] == '\0') {
        judge_table(&t, has_ended, j);
    }
    edge_table_free(&t);
    return status;
}

recut_status edges_warn(const recut_options *to, const input *in, const edge_rows *rows, recut_error *err) {
    edge_judgement j;
    TRY(edges_judge(in, rows, true, &j, err));
    const edge_finding *top = &j.subheader;
    const edge_finding *end = &j.footer;
    if (top->kind != NULL) {
        WARN(to, UNITS_AS_ROW, in->name, top->number, top->kind, top->excerpt, top->records);
    }
    if (end->kind == NULL) {
        return RECUT_OK;
    }
    char footer[64] = "";
    char advice[sizeof footer + sizeof end->pattern + 32];
    if (end->pattern[0] == '\0' || end->records > 1) {
        snprintf(footer, sizeof footer,
                 OPTION_AS("footer", "%" PRIu64) "%s", end->records, end->pattern[0] != '\0' ? " and " : "");
    }
    snprintf(advice, sizeof advice,
             end->pattern[0] != '\0' ? "%s" OPTION_AS("trailer", "%s") : "%s%s", footer, end->pattern);
    WARN(to, FOOTER_AS_ROWS, in->name, end->number, end->kind, end->excerpt,
         end->records - footer_records(&in->framing) > 1 ? "the footer" : "it", advice);
    return RECUT_OK;
}
