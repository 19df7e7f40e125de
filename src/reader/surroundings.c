#include "reader/surroundings.h"

#include "framing/footer/scan.h"
#include "reader/bad_records.h"
#include "reader/input_set.h"

/* Beyond this, a second reading costs less than keeping the head in memory. */
#define LONGEST_HEAD_OF_A_FILE (4 * MIB)

typedef struct {
    uint64_t begin, end;
} extent;

typedef struct {
    piece_taker taker;
    uint64_t given; /* the offset up to which the taker has had the file */
    bool has_passed_record;
    bool ends_at_record;  /* so that what a pipe gives does not depend on how its bytes arrive */
    bool is_cut_short;    /* by that */
    ARRAY_OF(extent) bad; /* of the batch in hand */
} piece_reader;

/* Gives the bytes of B up to END in the file. */
static recut_status give(piece_reader *r, const batch *b, piece_kind kind, uint64_t end, recut_error *err) {
    const uint64_t begin = r->given;
    if (end <= begin) {
        return RECUT_OK;
    }
    r->given = end;
    r->has_passed_record |= kind == PIECE_RECORD;
    const slice bytes = {b->bytes + (begin - b->start.offset), (size_t)(end - begin)};
    TRY(r->taker.take(r->taker.context, kind, begin, bytes, err));
    r->is_cut_short = r->has_passed_record && r->ends_at_record;
    return r->is_cut_short ? RECUT_END : RECUT_OK;
}

static recut_status give_batch(void *context, const batch *b, void *scratch, recut_error *err) {
    (void)scratch;
    piece_reader *r = context;
    const uint64_t offset = b->start.offset;
    size_t bad = 0;
    for (size_t i = 0; i <= b->count; i++) {
        const uint64_t next = offset + (i < b->count ? b->spans[i].begin : b->length);
        for (; bad < ARRAY_COUNT(r->bad) && r->bad.items[bad].end <= next; bad++) {
            TRY(give(r, b, PIECE_BETWEEN, r->bad.items[bad].begin, err));
            TRY(give(r, b, PIECE_BAD, r->bad.items[bad].end, err));
        }
        TRY(give(r, b, PIECE_BETWEEN, next, err));
        TRY(i < b->count ? give(r, b, PIECE_RECORD, offset + b->spans[i].end, err) : RECUT_OK);
    }
    r->bad.bytes.length = 0;
    return RECUT_OK;
}

static recut_status note_bad(void *context, const reject *bad, recut_error *err) {
    piece_reader *r = context;
    return ARRAY_APPEND(r->bad, (&(extent){bad->offset, bad->offset + bad->bytes.length}), err);
}

/* A long open record is scanned again only when it has doubled. */
static recut_status lengthen_head(open_file *f, size_t scanned, recut_error *err) {
    const size_t length = open_file_ahead(f).length;
    const size_t open = length - scanned;
    do {
        TRY(open_file_look_ahead(f, max_size(open, 64 * KIB), err));
    } while (!f->drained && open > 4 * KIB && open_file_ahead(f).length < length + open);
    return RECUT_OK;
}

/* Gives what one scan from *AT settles, and moves it. RECUT_END after the last record that can be read. */
static recut_status scan_head(piece_reader *r, open_file *f, const read_config *config, cut *at,
                              scan_result *p, regex_match **match, recut_error *err) {
    const input *in = &f->input;
    const slice window = slice_from(open_file_ahead(f), at->offset - in->start.offset);
    scan s = {.bytes = window.data,
              .length = window.length,
              .final = f->drained,
              .stop = SCAN_NO_STOP,
              .offset = at->offset,
              .state = at->state,
              .found = &p->found,
              .match = match};
    findings_recycle(&p->found);
    TRY(scan_short_of_footer(&in->framing, &s, err));
    TRY(scan_result_settle(p, config, in, &s, at->after_cr, err));
    p->batch.start = *at;
    TRY(bad_records_set_aside(config, &p->batch, &p->found, err));
    TRY(give_batch(r, &p->batch, NULL, err));
    TRY(p->fails ? bad_record_fail(&p->batch, &p->failure, err) : RECUT_OK);
    cut_advance(at, (slice){window.data, s.at}, p->line_ends);
    at->state = s.state;
    return p->batch.last ? RECUT_END : RECUT_OK;
}

/* Goes up to the first record, or MOST bytes. RECUT_END if no more is needed. */
static recut_status read_head(piece_reader *r, open_file *f, const read_config *config, size_t most,
                              recut_error *err) {
    scan_result result = {0};
    regex_match *match = NULL;
    cut at = f->input.start;
    recut_status status = RECUT_OK;
    for (bool is_first = true;
         status == RECUT_OK && !r->has_passed_record && at.offset - f->input.start.offset < most;
         is_first = false) {
        if (!f->drained && (!is_first || open_file_ahead(f).length == 0)) {
            status = lengthen_head(f, at.offset - f->input.start.offset, err);
        }
        status = status == RECUT_OK ? scan_head(r, f, config, &at, &result, &match, err) : status;
    }
    findings_free(&result.found);
    regex_match_free(match);
    return status;
}

static recut_status open_again(void *context, size_t index, const cancel_token *stopping, stream **stored,
                               recut_error *err) {
    (void)index;
    stream *first = context;
    return first->open_again(first, stopping, stored, err);
}

static recut_status read_again(piece_reader *r, const unread_file *file, const read_config *config,
                               recut_error *err) {
    const open_file *f = file->file;
    recut_options unshown = *config->options;
    unshown.progress = NULL;
    input_set again = {.files = {.paths = (char **)&f->input.name, .count = 1},
                       .opener = {.open = open_again, .context = stream_stored(f->bytes)},
                       .config = *config,
                       .ignores_index = true};
    again.config.options = &unshown;
    const consumer use = {
        .context = r, .commit = give_batch, .stopping = file->stopping, .threads = file->threads};
    return input_set_read(&again, &use, err);
}

recut_status surroundings_read(const unread_file *file, piece_taker taker, recut_error *err) {
    open_file *f = file->file;
    const bool reads_again = stream_stored(f->bytes)->open_again != NULL;
    piece_reader r = {.taker = taker, .given = f->input.start.offset, .ends_at_record = !reads_again};
    read_config plain = read_config_for_rereading(file->config);
    plain.validator = (record_validator){0};
    plain.each = (item_path){0};
    plain.first_root = NULL;
    plain.only_counts = false;
    plain.rejects = (reject_handler){note_bad, &r};
    recut_status status =
        read_head(&r, f, &plain, reads_again ? LONGEST_HEAD_OF_A_FILE : plain.framing.max_lookahead, err);
    if (status == RECUT_OK) {
        status = reads_again ? read_again(&r, file, &plain, err) : RECUT_END;
    } else if (status == RECUT_END && !r.is_cut_short) {
        status = RECUT_OK;
    }
    buffer_free(&r.bad.bytes);
    open_file_drop_ahead(f);
    return status;
}
