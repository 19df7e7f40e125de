#include "inspect/null_mark.h"

#include "base/ascii.h"
#include "fields/columns.h"
#include "framing/header/names.h"
#include "inspect/trial.h"

enum { COLUMNS_TRIED = 256, LONGEST_MARK = 7 };

typedef struct {
    char mark[LONGEST_MARK + 1];
    size_t numbers, marks;
    bool has_other; /* a word, or a second mark */
} column_marks;

typedef struct {
    field_list row;
    column_marks columns[COLUMNS_TRIED];
} mark_search;

static bool is_mark(slice text) {
    size_t at = 0;
    while (at < text.length && text.data[at] == text.data[0]) {
        at++;
    }
    return at == text.length && at <= LONGEST_MARK && is_one_of(text.data[0], "-*.:?");
}

/* --null takes a field only as it stands, with no quotes or spaces. */
static void count_field(column_marks *c, slice record, field f) {
    const slice value = without_white_space(f.raw);
    if (c->has_other || field_is_null(f) || value.length == 0) {
        return;
    }
    const bool is_quoted = f.raw.data > record.data && is_one_of(f.raw.data[-1], "\"'");
    if (!is_quoted && is_mark(f.raw) && (c->marks == 0 || slice_equal(f.raw, slice_of(c->mark)))) {
        memcpy(c->mark, f.raw.data, f.raw.length);
        c->marks++;
        return;
    }
    const look seen = is_mark(value) ? LOOKS_WORD : look_of(value);
    c->numbers += seen == LOOKS_NUMBER;
    c->has_other = seen != LOOKS_NUMBER && seen != LOOKS_MISSING;
}

static recut_status count_rows(void *context, const batch *b, recut_error *err) {
    mark_search *s = context;
    const framing *f = &b->input->framing;
    for (size_t i = 0; framing_has_columns(f) && i < b->count; i++) {
        TRY(first_columns_of_record(f, batch_record(b, i), COLUMNS_TRIED, &s->row, &(size_t){0}, err));
        for (size_t j = 0; j < ARRAY_COUNT(s->row); j++) {
            count_field(&s->columns[j], batch_record(b, i), s->row.items[j]);
        }
    }
    return framing_has_columns(f) ? RECUT_OK : RECUT_END;
}

recut_status inspection_propose_null(inspection *result, const recut_options *given, const char *name,
                                     recut_error *err) {
    proposal *p = &result->candidates[0].proposal;
    if (proposal_value(p, "null") != NULL || p->option_count == MOST_PROPOSED_OPTIONS) {
        return RECUT_OK;
    }
    mark_search s = {0};
    recut_options *options = NULL;
    recut_status status = trial_options(given, p, &options, err);
    status =
        status == RECUT_OK ? sample_each_batch(options, name, &result->sample, count_rows, &s, err) : status;
    recut_options_free(options);
    buffer_free(&s.row.bytes);
    TRY(status);
    const column_marks *best = NULL;
    for (const column_marks *c = s.columns; c < s.columns + COLUMNS_TRIED; c++) {
        best = !c->has_other && c->numbers >= A_FEW && c->marks > (best != NULL ? best->marks : 0) ? c : best;
    }
    if (best != NULL) {
        propose_text(p, "null", slice_of(best->mark));
        proposal_explain(p, "Among numbers, %s marks a missing value.", best->mark);
    }
    return RECUT_OK;
}
