#include "support/settled_head.h"

#include "framing/csv/swallowed_rows.h"
#include "framing/xml/names.h"
#include "reader/cursor.h"
#include "support/staged_input.h"

static void count_warning(void *context, const char *text) {
    (void)text;
    ((outcome *)context)->warnings++;
}

static buffer find_holders(const framing *f, slice bytes) {
    buffer spans = {0};
    const xml_setup *setup = f->type == &framing_xml ? f->own : NULL;
    for (size_t at = 0; setup != NULL && setup->holder_length != NULL && at < bytes.length; at++) {
        size_t length = bytes.data[at] == '&' ? setup->holder_length(setup->dtd, slice_from(bytes, at)) : 0;
        add_bytes(&spans, &(span){(uint32_t)at, (uint32_t)(at + length)}, length > 0 ? sizeof(span) : 0);
    }
    return spans;
}

settled_head settle_head(const sample *s, recut_options *options, outcome *o) {
    const char *name = "-";
    read_config how = {0};
    cursor *c = NULL;
    recut_error err;
    settled_head head = {0};
    recut_options_on_warning(options, count_warning, o);
    must(read_config_open(options, &name, 1, &how, &err));
    how.takes_wide_text = true; /* as random bytes may seem to be */
    o->status = cursor_open(&how, name, staged_stream(s->bytes, 0), &c, &err);
    if (o->status == RECUT_OK) {
        const input *in = cursor_input(c);
        head = (settled_head){in->start.offset, in->has_header, in->framing.columns, in->framing.dialect,
                              find_holders(&in->framing, s->bytes)};
        add_bytes(&o->header, in->header.data, in->header.length);
        add_bytes(&o->sep, head.dialect.sep.data, options->csv ? head.dialect.sep.length : 0);
        cursor_close(c);
    } else {
        o->offset = err.offset;
        o->line = err.line;
    }
    read_config_close(&how);
    recut_options_on_warning(options, NULL, NULL);
    return head;
}

bool stops_at_quotes(const settled_head *head, slice row, size_t fields) {
    const csv_dialect *d = &head->dialect;
    return d->quotes_may_be_text && csv_quotes_swallow_rows(d, row, fields, head->columns + d->trailing_sep);
}
