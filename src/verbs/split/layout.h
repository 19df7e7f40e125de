/* A layout knows what surrounds the records of one kind of file, and makes items of them.
 *
 * It is shown every byte after a file's head once, in order, as a record or as part of a gap. A gap may come
 * in several pieces, and may hold bad stretches, which no layout passes on. */
#ifndef RECUT_VERBS_SPLIT_LAYOUT_H
#define RECUT_VERBS_SPLIT_LAYOUT_H

#include "reader/batch.h"
#include "verbs/split/part_writer.h"

/* STATE has state_size bytes, which start as zeros. */
typedef struct {
    size_t state_size;
    recut_status (*begin_file)(void *state, const input *in, recut_error *err);
    recut_status (*take_gap)(void *state, const batch *b, size_t from, size_t to, recut_error *err);
    recut_status (*take_record)(void *state, const batch *b, size_t index, part_writer *d, recut_error *err);
    /* The batch is about to go. NULL if the layout keeps nothing that lies in it. */
    recut_status (*end_batch)(void *state, const batch *b, part_writer *d, recut_error *err);
    void (*free_state)(void *state);
} layout;

/* A record with nothing around it yet. */
static inline part_item layout_item(const batch *b, size_t index) {
    slice record = batch_record(b, index);
    return (part_item){.bytes = record,
                       .weight = record_weight(record),
                       .file = b->input->name,
                       .extension = b->input->framing.type->part_extension};
}

/* Records one after another, perhaps under a header; those in a JSON array or object; XML elements. */
extern const layout layout_flat, layout_json, layout_xml;

#endif
