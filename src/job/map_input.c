#include "job/map_input.h"

#include "base/escape.h"
#include "base/os.h"
#include "fields/file_state.h"
#include "fields/items.h"
#include "reader/cursor.h"
#include "source/file.h"
#include "source/source.h"

#include <stdlib.h>

/* In the spool, each is followed by its spans, the holders of those that are items, and its bytes. */
typedef struct {
    uint64_t offset, line, number;
    uint64_t length, count, after_cr;
    uint64_t first_holder, holders;
} copy_header;

static uint64_t offset_of(const batch *b, size_t index) {
    return b->start.offset + (index < b->count ? b->spans[index].begin : 0);
}

file_origin file_origin_of(const char *path) {
    file_origin origin = {.path = path};
    return !is_standard_input(path) && file_facts_of(path, &origin.facts) ? origin : (file_origin){0};
}

recut_status map_input_make(const batch *b, size_t from, file_origin origin, map_input **made,
                            recut_error *err) {
    map_input *s = *made = os_calloc(1, sizeof *s);
    if (s == NULL) {
        return FAIL_MEMORY(err);
    }
    s->input = *b->input;
    file_state_hold(&s->input.framing);
    s->input.header = (buffer){0};
    s->input.name = os_strdup(b->input->name);
    if (s->input.name == NULL) {
        return FAIL_MEMORY(err);
    }
    s->first_number = b->start.number + from;
    s->first_offset = s->end_offset = offset_of(b, from);
    s->from = b->start;
    s->copies.file.folder = options_tmp(b->input->framing.options);
    /* A file of one batch is quicker copied than opened again. */
    if (b->input->random_access && !(b->first && b->last)) {
        s->origin = origin;
    }
    const buffer *header = &b->input->header;
    TRY(buffer_append(&s->input.header, header->data, header->length + b->input->header_end_length, err));
    s->input.header.length = header->length;
    return RECUT_OK;
}

/* The copy runs on to the next record, so that it holds what ends the last. */
static recut_status copy_records(map_input *s, const batch *b, size_t from, size_t to, line_finder *lines,
                                 recut_error *err) {
    size_t begin = batch_whole_record(b, from).begin;
    size_t end = to < b->count ? batch_whole_record(b, to).begin : b->length + b->lookahead;
    copy_header header = {.offset = b->start.offset + begin,
                          .line = batch_line_at(b, begin, lines),
                          .number = b->start.number + from,
                          .length = end - begin,
                          .count = to - from,
                          .after_cr = begin > 0 ? b->bytes[begin - 1] == '\r' : b->start.after_cr};
    const item_holder *holders = NULL;
    if (b->items != NULL) {
        size_t last = 0;
        holders =
            items_nearest(b->items, items_holder_at(b->items, b->spans[from].begin, &last), HOLDER_RECORD);
        items_holder_at(b->items, b->spans[to - 1].begin, &last);
        header.first_holder = (uint64_t)(holders - b->items->holders.items);
        header.holders = last + 1 - header.first_holder;
    }
    TRY(spool_append(&s->copies, &header, sizeof header, err));
    TRY(spool_append(&s->copies, b->spans + from, header.count * sizeof(span), err));
    TRY(holders != NULL ? spool_append(&s->copies, holders, header.holders * sizeof *holders, err)
                        : RECUT_OK);
    return spool_append(&s->copies, b->bytes + begin, header.length, err);
}

recut_status map_input_add(map_input *s, const batch *b, size_t from, size_t to, line_finder *lines,
                           recut_error *err) {
    s->count += to - from;
    s->longest_batch = max_size(s->longest_batch, b->length);
    s->end_offset = b->start.offset + b->spans[to - 1].end;
    return s->origin.path == NULL ? copy_records(s, b, from, to, lines, err) : RECUT_OK;
}

static recut_status next_copy(map_input *s, buffer *spans, item_list *items, buffer *bytes, batch *b,
                              recut_error *err) {
    copy_header header;
    TRY(spool_take(&s->copies, sizeof header, bytes, err));
    memcpy(&header, bytes->data, sizeof header);
    TRY(spool_take(&s->copies, header.count * sizeof(span), spans, err));
    TRY(header.holders > 0
            ? spool_take(&s->copies, header.holders * sizeof(item_holder), &items->holders.bytes, err)
            : RECUT_OK);
    TRY(spool_take(&s->copies, header.length, bytes, err));
    span *bounds = (span *)spans->data;
    uint32_t shift = header.holders > 0 ? items->holders.items[0].bytes.begin : bounds[0].begin;
    for (size_t i = 0; i < header.holders; i++) {
        item_holder *h = &items->holders.items[i];
        h->bytes = (span){h->bytes.begin - shift, h->bytes.end - shift};
        h->outer -= (uint32_t)header.first_holder;
    }
    for (size_t i = 0; i < header.count; i++) {
        bounds[i] = (span){bounds[i].begin - shift, bounds[i].end - shift};
    }
    cut start = {
        .offset = header.offset, .line = header.line, .number = header.number, .after_cr = header.after_cr};
    *b = (batch){.input = &s->input,
                 .start = start,
                 .bytes = bytes->data,
                 .length = header.length,
                 .spans = bounds,
                 .count = header.count,
                 .items = header.holders > 0 ? items : NULL};
    return RECUT_OK;
}

static recut_status read_copies(map_input *s, map_input_taker *take, void *context, recut_error *err) {
    buffer spans = {0};
    buffer bytes = {0};
    item_list items = {0};
    recut_status status = RECUT_OK;
    while (status == RECUT_OK && spool_left(&s->copies) > 0) {
        batch b;
        status = next_copy(s, &spans, &items, &bytes, &b, err);
        if (status == RECUT_OK) {
            status = take(context, &b, 0, b.count, err);
        }
    }
    buffer_free(&spans);
    buffer_free(&bytes);
    items_free(&items);
    return status;
}

static recut_status fail_changed(const map_input *s, recut_error *err) {
    return FAIL(err, RECUT_IO, "%s: the file shrank or changed while it was being read",
                ESCAPED(s->input.name));
}

static bool is_unchanged(const map_input *s, const stream *bytes) {
    file_origin now = file_origin_of(s->origin.path);
    const file_facts *then = &s->origin.facts;
    bool was_overwritten = now.facts.size == then->size && now.facts.modified_ms != then->modified_ms;
    return bytes->read_at != NULL && bytes->size >= s->input.size && now.path != NULL && !was_overwritten &&
           is_same_file(&now.facts, then);
}

/* Bad records take no number, so numbers pick out the same records as before. */
static recut_status take_by_number(const map_input *s, cursor *c, map_input_taker *take, void *context,
                                   recut_error *err) {
    uint64_t end = s->first_number + s->count;
    for (uint64_t next = s->first_number; next < end;) {
        const batch *b = NULL;
        recut_status status = cursor_next(c, &b, err);
        if (status != RECUT_OK) {
            return status == RECUT_END ? fail_changed(s, err) : status;
        }
        size_t from = next - b->start.number;
        size_t to = min_size(b->count, end - b->start.number);
        if (from >= to) {
            continue;
        }
        bool starts_elsewhere = next == s->first_number && offset_of(b, from) != s->first_offset;
        next += to - from;
        if (starts_elsewhere || (next == end && b->start.offset + b->spans[to - 1].end != s->end_offset)) {
            return fail_changed(s, err);
        }
        TRY(take(context, b, from, to, err));
    }
    return RECUT_OK;
}

static recut_status read_again(const map_input *s, const read_config *r, map_input_taker *take, void *context,
                               recut_error *err) {
    stream *bytes = NULL;
    TRY(source_open(r->options, s->origin.path, r->options->cancel, &bytes, err));
    if (!is_unchanged(s, bytes)) {
        stream_close(bytes);
        return fail_changed(s, err);
    }
    bytes->size = s->input.size; /* what was appended since is no part of this job */
    read_config again = read_config_for_rereading(r);
    cursor *c = NULL;
    TRY(cursor_reopen(&again, &s->input, bytes, &c, err));
    cursor_seek(c, &s->from, CURSOR_TO_THE_END);
    recut_status status = take_by_number(s, c, take, context, err);
    if (status == RECUT_OK) {
        status = source_check_not_overwritten(bytes, s->input.name, err);
    }
    cursor_close(c);
    return status;
}

recut_status map_input_read(map_input *s, const read_config *r, map_input_taker *take, void *context,
                            recut_error *err) {
    return s->origin.path != NULL ? read_again(s, r, take, context, err) : read_copies(s, take, context, err);
}

void map_input_free(map_input *s) {
    if (s == NULL) {
        return;
    }
    free((char *)s->input.name);
    buffer_free(&s->input.header);
    file_state_release(&s->input.framing);
    buffer_free(&s->heading);
    spool_clear(&s->copies);
    free(s);
}
