/* Records follow one another, each with what ended it in the input. That is known only once the gap after it
 * has passed, so every record is held until the next one comes or its file ends. */
#include "record/form.h"
#include "verbs/split/layout.h"

typedef struct {
    part_item held;
    bool is_holding;
    buffer copy; /* of the held record, once its batch has gone */
    buffer gap;  /* the start of what follows it */
    buffer opening;

    /* How the next record is joined to the last one written. */
    slice separator;
    const char *obstacle;
    buffer dialect; /* the header and separator of that one's file */
    buffer scratch;
} flat_state;

static recut_status append(buffer *out, slice bytes, recut_error *err) {
    return buffer_append(out, bytes.data, bytes.length, err);
}

static recut_status begin_file(void *state, const input *in, recut_error *err) {
    flat_state *s = state;
    s->opening.length = 0;
    return in->columns > 0 ? append_table_opening(in, &s->opening, err) : RECUT_OK;
}

static recut_status take_gap(void *state, const batch *b, size_t from, size_t to, recut_error *err) {
    flat_state *s = state;
    return buffer_append(&s->gap, b->bytes + from, min_size(to - from, LONGEST_ENDING - s->gap.length), err);
}

static recut_status write_held(flat_state *s, const input *in, part_writer *d, recut_error *err) {
    const framing *f = &in->framing;
    s->held.opening = buffer_slice(&s->opening);
    s->held.separator = s->separator;
    s->held.obstacle = s->obstacle;
    s->held.ending = framing_ending(f, buffer_slice(&s->gap));
    s->is_holding = false;
    s->obstacle = NULL;
    s->separator = s->held.ending.length > 0 || options_reads_binary(f->options) ? slice_of("")
                   : f->delimiter.text.length > 0                                ? f->delimiter.text
                                                                                 : slice_of("\n");
    return part_writer_take(d, &s->held, err);
}

/* Whether the delimiter, put after RECORD, would be found to begin within it. */
static recut_status check_delimiter(flat_state *s, const delimiter *d, slice record, recut_error *err) {
    size_t tail = min_size(record.length, d->longest);
    s->scratch.length = 0;
    TRY(append(&s->scratch, (slice){record.data + record.length - tail, tail}, err));
    TRY(append(&s->scratch, d->text, err));
    for (size_t at = 0; at < tail; at++) {
        if (delimiter_match(d, s->scratch.data + at, s->scratch.length - at) != 0) {
            s->obstacle = "the record before it ends in the beginning of a delimiter";
        }
    }
    return RECUT_OK;
}

/* After a file's last record is written: what was clear at the end of a file may not be with more after it.
 */
static recut_status check_last(flat_state *s, const framing *f, recut_error *err) {
    slice record = s->held.bytes;
    slice ending = s->held.ending;
    if (f->type->parts.obstacle_after != NULL) {
        s->obstacle = f->type->parts.obstacle_after(f, record, ending);
    }
    if (f->delimiter.text.length > 0) {
        return ending.length == 0 ? check_delimiter(s, &f->delimiter, record, err) : RECUT_OK;
    }
    /* Otherwise an LF at the start of the next file would complete this line end. */
    if (ending.length > 0 && ending.data[ending.length - 1] == '\r') {
        s->separator = slice_of("\n");
    }
    return RECUT_OK;
}

static recut_status check_dialect(flat_state *s, const input *in, recut_error *err) {
    s->scratch.length = 0;
    TRY(buffer_printf(&s->scratch, err, "%zu:", in->header.length));
    TRY(append(&s->scratch, buffer_slice(&in->header), err));
    TRY(append(&s->scratch, in->framing.dialect.sep, err));
    if (!slice_equal(buffer_slice(&s->scratch), buffer_slice(&s->dialect))) {
        s->obstacle = "its header or separator is not that of the file before it";
    }
    s->dialect.length = 0;
    return append(&s->dialect, buffer_slice(&s->scratch), err);
}

static recut_status check_first(flat_state *s, const input *in, slice record, recut_error *err) {
    const framing *f = &in->framing;
    TRY(check_dialect(s, in, err));
    return f->type->parts.obstacle_before != NULL
               ? f->type->parts.obstacle_before(f, record, &s->obstacle, err)
               : RECUT_OK;
}

/* With WRAPS, between brackets. */
static recut_status copy_held(flat_state *s, bool wraps, recut_error *err) {
    buffer_recycle(&s->copy);
    TRY(buffer_append(&s->copy, "[", wraps, err));
    TRY(append(&s->copy, s->held.bytes, err));
    TRY(buffer_append(&s->copy, "]", wraps, err));
    s->held.bytes = buffer_slice(&s->copy);
    return RECUT_OK;
}

static recut_status take_record(void *state, const batch *b, size_t index, part_writer *d, recut_error *err) {
    flat_state *s = state;
    const framing *f = &b->input->framing;
    TRY(s->is_holding ? write_held(s, b->input, d, err)
                      : check_first(s, b->input, batch_record(b, index), err));
    s->held = layout_item(b, index);
    s->is_holding = true;
    s->gap.length = 0;
    return f->type->parts.wraps_arrays && s->held.bytes.data[0] == '[' ? copy_held(s, true, err) : RECUT_OK;
}

static recut_status end_batch(void *state, const batch *b, part_writer *d, recut_error *err) {
    flat_state *s = state;
    if (s->is_holding && b->last) {
        TRY(write_held(s, b->input, d, err));
        return check_last(s, &b->input->framing, err);
    }
    return s->is_holding && s->held.bytes.data != s->copy.data ? copy_held(s, false, err) : RECUT_OK;
}

static void free_state(void *state) {
    flat_state *s = state;
    buffer_free(&s->copy);
    buffer_free(&s->gap);
    buffer_free(&s->opening);
    buffer_free(&s->dialect);
    buffer_free(&s->scratch);
}

const layout layout_flat = {sizeof(flat_state), begin_file, take_gap, take_record, end_batch, free_state};
