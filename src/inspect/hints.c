#include "inspect/hints.h"

#include "base/escape.h"
#include "inspect/detect/table.h"
#include "options/warn.h"
#include "source/file.h"
#include "source/file_facts.h"

/* A header may itself start with #, so the table below decides. */
static void hint_at_comments(const framing *f, const text_sample *s) {
    if (f->options->comment.data != NULL || !starts_with(without_white_space(s->bytes), slice_of("#"))) {
        return;
    }
    proposal_list list = {.count = 0};
    table_propose(s, TABLE_AT_A_GLANCE, &list);
    const char *mark = list.count > 0 ? proposal_value(&list.items[0], "comment") : NULL;
    const char *skip = list.count > 0 ? proposal_value(&list.items[0], "skip") : NULL;
    mark = list.count == 0 && starts_with(without_white_space(s->bytes), slice_of("# ")) ? "#" : mark;
    if (mark != NULL && mark[0] == '#') {
        WARN(f->options, COMMENTS_AS_ROWS, s->name, mark, mark);
    } else if (skip != NULL) {
        WARN(f->options, PREAMBLE_AS_ROWS, s->name, skip);
    }
}

static void hint_at_nulls(const framing *f, const text_sample *s) {
    const csv_dialect *d = &f->dialect;
    if (d->escape != '\\' || f->options->unescape || f->options->null.data != NULL ||
        !holds(s->bytes, slice_of("\\N"))) {
        return;
    }
    table_reading t;
    table_read(s, (table_syntax){d->sep, d->row_end.text, d->quote, d->escape}, true, &t);
    if (t.backslash_nulls > 0) {
        WARN(f->options, ESCAPED_NULL, s->name);
    }
}

static void check_head(const framing *f, const file_head *head) {
    if (detector_of(f->type) != &detector_csv) {
        return;
    }
    text_sample whole = {
        .name = head->file, .given = f->options, .bytes = head->bytes, .final = head->final, .isa = f->isa};
    text_sample s = first_bytes_of(&whole, GLANCE_BYTES);
    hint_at_nulls(f, &s);
    hint_at_comments(f, &s);
}

static recut_status advise(const file_start *start, buffer *text, recut_error *err) {
    const framing *f = start->framing;
    const detector *d = detector_of(f->type);
    if (d->improve == NULL) {
        return RECUT_OK;
    }
    text_sample s = {.name = name_of_path(start->path),
                     .given = f->options,
                     .bytes = start->bytes,
                     .final = start->final,
                     .is_pipe = file_is_read_once(start->path),
                     .wants_columns = start->wants_columns,
                     .isa = f->isa};
    proposal p = {.score = 0};
    TRY(d->improve(f, &s, start->records, &p, err));
    if (p.score == 0) {
        return RECUT_OK;
    }
    TRY(buffer_printf(text, err, "%s; try", p.why));
    return proposal_append_flags(&p, start->path, text, err);
}

const adviser inspect_adviser = {advise, check_head};
