#include "reader/cursor.h"

#include "base/os.h"
#include "reader/bad_records.h"
#include "reader/early_stop.h"
#include "reader/open_file.h"
#include "reader/stitcher.h"
#include "source/source.h"

#include <stdlib.h>

struct cursor {
    const read_config *config;
    char *name; /* NULL if the input is borrowed */
    open_file file;
    stitcher stitcher;
    range range;
    bool whole;           /* it has read from the start, so the check at the end is its to make */
    recut_status outcome; /* to be given once the batch in hand has been */
    recut_error failure;
};

recut_status cursor_open(const read_config *r, const char *name, stream *bytes, cursor **opened,
                         recut_error *err) {
    *opened = NULL;
    cursor *c = os_calloc(1, sizeof *c);
    if (c == NULL || (c->name = os_strdup(name)) == NULL) {
        free(c);
        stream_close(bytes);
        return FAIL_MEMORY(err);
    }
    recut_status status = open_file_init(r, c->name, bytes, &c->file, err);
    status = status == RECUT_OK ? open_file_settle_root(&(unread_file){&c->file, r, 1, NULL}, err) : status;
    if (status != RECUT_OK) {
        cursor_close(c);
        return status;
    }
    c->config = r;
    c->whole = true;
    stitcher_begin(&c->stitcher, r, &c->file.input, &c->file.input.start, STITCHER_NO_STOP);
    *opened = c;
    return RECUT_OK;
}

recut_status cursor_reopen(const read_config *r, const input *known, stream *bytes, cursor **opened,
                           recut_error *err) {
    cursor *c = *opened = os_calloc(1, sizeof *c);
    if (c == NULL) {
        stream_close(bytes);
        return FAIL_MEMORY(err);
    }
    c->config = r;
    c->file = (open_file){.input = *known, .bytes = bytes};
    cursor_seek(c, &known->start, STITCHER_NO_STOP);
    return RECUT_OK;
}

const input *cursor_input(const cursor *c) {
    return &c->file.input;
}

void cursor_seek(cursor *c, const cut *from, uint64_t stop) {
    c->whole = false;
    c->outcome = RECUT_OK;
    open_file_move(&c->file, from->offset);
    stitcher_begin(&c->stitcher, c->config, &c->file.input, from, stop);
}

recut_status cursor_restart(cursor *c, const restart_point *point, const uint8_t *window, const cut *from,
                            uint64_t stop, recut_error *err) {
    cursor_seek(c, from, stop);
    return stream_restart(c->file.bytes, point, window, from->offset, err);
}

void cursor_set_stop(cursor *c, uint64_t stop) {
    c->stitcher.stop = stop;
}

/* Near the stop a little past it is enough, unless a long record is open. */
static size_t next_length(const cursor *c) {
    size_t before_stop = c->stitcher.stop - min_size(c->stitcher.stop, c->file.next);
    return min_size(range_size(c->config),
                    min_size(before_stop, RANGE_BYTES) + 16 * KIB + c->stitcher.open.length);
}

/* Leaves a batch in the range's seam, and in the cursor's outcome what is to follow it. */
static recut_status read_batch(cursor *c, recut_error *err) {
    scan_result *p = &c->range.results[RESULT_SEAM];
    do {
        TRY(is_cancelled(c->config->options->cancel) ? FAIL_CANCELLED(err) : RECUT_OK);
        TRY(open_file_next_range(&c->file, next_length(c), &c->range, err));
        TRY(open_file_load_range(&c->file, &c->range, err));
        if (c->range.broken) {
            c->failure = *err;
            c->outcome = open_file_explain_failure(&c->file, &c->failure);
        }
        TRY(stitcher_accept(&c->stitcher, &c->range, err));
    } while (!p->used);
    if (p->fails) {
        bad_record_fail(&p->batch, &p->failure, &c->failure);
        c->outcome = open_file_explain_failure(&c->file, &c->failure);
    }
    TRY(open_file_take_samples(&c->file, c->config, p, err));
    recut_status status = bad_records_take(c->config, p, err);
    if (status != RECUT_LIMIT) {
        return status;
    }
    c->failure = *err;
    c->outcome = status;
    return RECUT_OK;
}

static recut_status finish(const cursor *c, recut_error *err) {
    if (c->whole) {
        TRY(open_file_finish(&c->file, c->config, c->stitcher.position.offset, c->stitcher.stats, err));
    }
    return RECUT_END;
}

recut_status cursor_next(cursor *c, const batch **next, recut_error *err) {
    *next = NULL;
    if (c->outcome != RECUT_OK) {
        *err = c->failure;
        return c->outcome;
    }
    recut_status status = c->stitcher.finished ? finish(c, err) : read_batch(c, err);
    if (status == RECUT_OK) {
        *next = &c->range.results[RESULT_SEAM].batch;
        return RECUT_OK;
    }
    if (status != RECUT_END) {
        c->failure = *err;
    }
    return c->outcome = status;
}

recut_status cursor_stop_early(cursor *c, uint64_t end, recut_error *err) {
    *err = c->failure;
    for (early_stop stop = early_stop_at(end, &c->range); !early_stop_is_due(stop, &c->range);) {
        TRY(c->range.broken ? open_file_explain_failure(&c->file, err) : RECUT_OK);
        TRY(is_cancelled(c->config->options->cancel) ? FAIL_CANCELLED(err) : RECUT_OK);
        TRY(open_file_next_range(&c->file, RANGE_BYTES, &c->range, err));
    }
    return source_check_not_overwritten(c->file.bytes, c->file.input.name, err);
}

const cut *cursor_position(const cursor *c) {
    return &c->stitcher.position;
}

const edge_rows *cursor_edges(const cursor *c) {
    return &c->file.edges;
}

scan_stats cursor_stats(const cursor *c) {
    return c->stitcher.stats;
}

/* BYTES are padded, and start at OFFSET. */
static guess_quality guess_in(cursor *c, slice bytes, uint64_t offset, const cut *like, cut *guessed) {
    const input *in = &c->file.input;
    guess g = {bytes.data,
               bytes.length,
               0,
               like->line - in->start.line,
               like->after_cr,
               like->state,
               0,
               &c->range.match,
               offset - in->start.offset};
    guess_quality quality = in->framing.type->guess(&in->framing, &g);
    bool after_cr = quality != GUESS_NONE && g.cut > 0 && bytes.data[g.cut - 1] == '\r';
    *guessed = (cut){.offset = offset + g.cut, .number = 1, .after_cr = after_cr, .state = g.state};
    return quality;
}

recut_status cursor_guess(cursor *c, uint64_t offset, size_t reach, const cut *like, cut *guessed,
                          guess_quality *quality, recut_error *err) {
    const input *in = &c->file.input;
    *quality = GUESS_NONE;
    if (offset < in->start.offset || offset >= in->size) {
        return RECUT_OK;
    }
    buffer bytes = {0};
    size_t length = min_size(reach, in->size - offset);
    TRY(buffer_reserve(&bytes, length, err));
    recut_status status = c->file.bytes->read_at(c->file.bytes, offset, bytes.data, length, err);
    if (status == RECUT_OK) {
        *quality = guess_in(c, (slice){bytes.data, length}, offset, like, guessed);
    }
    buffer_free(&bytes);
    return status;
}

void cursor_close(cursor *c) {
    if (c != NULL) {
        range_free(&c->range);
        stitcher_free(&c->stitcher);
        if (c->name == NULL) {
            c->file.input.header = (buffer){0};
            c->file.input.framing.file_state = NULL;
            c->file.input.framing.root = NULL;
        }
        open_file_close(&c->file);
        free(c->name);
        free(c);
    }
}
