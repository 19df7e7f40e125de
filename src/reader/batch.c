#include "reader/batch.h"

#include "fields/items.h"
#include "framing/marks_kernel.h"

span batch_whole_record(const batch *b, size_t index) {
    if (b->items == NULL) {
        return b->spans[index];
    }
    const item_holder *inner = items_holder_at(b->items, b->spans[index].begin, &(size_t){0});
    return items_nearest(b->items, inner, HOLDER_RECORD)->bytes;
}

/* The place of the first span from FROM to TO that begins at AT or later; else TO. */
static size_t first_from(const batch *b, size_t from, size_t to, size_t at) {
    while (from < to) {
        const size_t middle = from + (to - from) / 2;
        if (b->spans[middle].begin < at) {
            from = middle + 1;
        } else {
            to = middle;
        }
    }
    return from;
}

size_t batch_after_record(const batch *b, size_t index) {
    return b->items != NULL ? first_from(b, index + 1, b->count, batch_whole_record(b, index).end)
                            : index + 1;
}

size_t batch_record_start(const batch *b, size_t index) {
    return b->items != NULL ? first_from(b, 0, index, batch_whole_record(b, index).begin) : index;
}

uint64_t batch_line_at(const batch *b, size_t at, line_finder *finder) {
    if (b->start.line == 0) {
        return 0;
    }
    bool from_cr = finder->at > 0 ? b->bytes[finder->at - 1] == '\r' : b->start.after_cr;
    finder->line_ends +=
        count_line_ends[b->input->framing.isa](b->bytes + finder->at, at - finder->at, from_cr);
    finder->at = at;
    bool after_cr = at > 0 ? b->bytes[at - 1] == '\r' : b->start.after_cr;
    return b->start.line + finder->line_ends - (after_cr && at < b->length && b->bytes[at] == '\n');
}

void cut_advance(cut *c, slice bytes, uint64_t line_ends) {
    c->offset += bytes.length;
    c->line += c->line > 0 ? line_ends : 0;
    c->after_cr = bytes.length > 0 ? bytes.data[bytes.length - 1] == '\r' : c->after_cr;
}
