#include "framing/detect/table_hints.h"

#include "base/escape.h"
#include "framing/detect/table.h"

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
        options_hint(
            f->options,
            "%s: lines that start with %s are read as rows; if they are comments, use --comment '%s'",
            ESCAPED(s->name), mark, mark);
    } else if (skip != NULL) {
        options_hint(f->options,
                     "%s: lines that start with # are read as rows; use --skip %s, since --comment '#' would "
                     "drop too much",
                     ESCAPED(s->name), skip);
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
        options_hint(f->options,
                     "%s: under --escape a field \\N is the letter N; for a database dump, use --unescape",
                     ESCAPED(s->name));
    }
}

void table_give_hints(const framing *f, const file_head *head) {
    text_sample whole = {
        .name = head->file, .given = f->options, .bytes = head->bytes, .final = head->final, .isa = f->isa};
    text_sample s = first_bytes_of(&whole, GLANCE_BYTES);
    hint_at_nulls(f, &s);
    hint_at_comments(f, &s);
}
