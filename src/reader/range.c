#include "reader/range.h"

#include "framing/footer/scan.h"
#include "framing/footer/trailer.h"
#include "framing/marks_kernel.h"
#include "framing/separator.h"
#include "reader/bad_records.h"
#include "source/transcode.h"

enum { PAGE = 4096 };

size_t range_size(const read_config *r) {
    return min_size(r->options->split_size, RANGE_BYTES);
}

recut_status range_reset(range *r, uint64_t offset, size_t capacity, recut_error *err) {
    for (size_t i = 0; i < RESULTS_PER_RANGE; i++) {
        r->results[i].used = r->results[i].fails = false;
        findings_recycle(&r->results[i].found);
    }
    r->length = 0;
    r->first = r->final = r->broken = false;
    buffer_recycle(&r->room);
    TRY(buffer_reserve(&r->room, RANGE_HEADROOM + PAGE + capacity, err));
    /* Bytes keep their place in a page: on some CPUs the system copies several times slower to just past it.
     */
    r->bytes = r->room.data + RANGE_HEADROOM + (offset - (uintptr_t)r->room.data) % PAGE;
    r->offset = offset;
    return RECUT_OK;
}

void range_count_lines(range *r, isa which) {
    r->line_ends = count_line_ends[which](r->bytes, r->length, false);
}

size_t length_to_scan(const read_config *config, const range *r, slice window) {
    if (!config->validator.needs_endings || config->framing.type->cuts_after_ending || r->final ||
        r->broken) {
        return window.length;
    }
    size_t held = 0;
    while (held < min_size(window.length, LONGEST_ENDING) && window.data[window.length - ++held] <= ' ') {
    }
    return window.length - held;
}

/* The pattern is for text, which records that are cut as stored bytes may not be yet. One that cannot be
 * decoded is matched as it is. */
static recut_status read_trailer(const framing *f, slice record, trailer_reading *reading, recut_error *err) {
    iconv_t converter;
    if (f->declared_encoding[0] == '\0' ||
        encoding_open_converter(f->declared_encoding, &converter, err) != RECUT_OK) {
        return trailer_read(f, record, reading, err);
    }
    buffer text = {0};
    bool is_valid = false;
    recut_status status = transcode_whole(converter, record, &text, &is_valid, err);
    iconv_close(converter);
    status =
        status == RECUT_OK ? trailer_read(f, is_valid ? buffer_slice(&text) : record, reading, err) : status;
    buffer_free(&text);
    return status;
}

recut_status scan_result_settle(scan_result *p, const read_config *config, const input *in, scan *s,
                                bool after_cr, recut_error *err) {
    p->found.stats.framed = findings_records(&p->found) + p->found.unlisted + findings_bads(&p->found);
    if (in->framing.trailer != NULL && s->last_record.data != NULL) {
        TRY(read_trailer(&in->framing, s->last_record, &p->found.stats.trailer, err));
    }
    separator_seek(&in->framing, s->bytes, &p->found);
    item_list *items = config->each.record_syntax != NULL ? &p->items : NULL;
    TRY(items != NULL ? items_replace_records(&config->each, in, s->bytes, &p->found, items, err) : RECUT_OK);
    TRY(validate_records(&config->validator, in, s->bytes, &p->found, items, err));
    for (size_t i = 0; !p->fails && i < findings_bads(&p->found); i++) {
        p->failure = findings_bad(&p->found, i);
        p->fails = bad_is_fatal(&in->framing, &p->failure);
    }
    p->used = true;
    p->end_state = s->state;
    p->batch = (batch){.input = in,
                       .bytes = s->bytes,
                       .length = p->fails ? p->failure.begin : s->at,
                       .spans = (const span *)(void *)p->found.spans.data,
                       .count = findings_records(&p->found) + p->found.unlisted,
                       .last = !p->fails && scan_is_at_end(s),
                       .items = items};
    bool ends_crlf = after_cr && p->batch.length > 0 && s->bytes[0] == '\n';
    p->line_ends = scan_count_lines(&in->framing, s, p->batch.length) - ends_crlf;
    return RECUT_OK;
}

/* What the range's own count says of the window from AT on. */
static line_tally tally_from(const range *r, const framing *f, size_t at) {
    if (!f->counts_lines) {
        return (line_tally){0};
    }
    bool parts_crlf = at > 0 && at < r->length && r->bytes[at - 1] == '\r' && r->bytes[at] == '\n';
    return (line_tally){r->length - at,
                        r->line_ends - count_line_ends[f->isa](r->bytes, at, false) + parts_crlf};
}

/* A guess that fails at once, as one inside a string does, may have run over the true cut. So may the bytes
 * that a message quotes after the fault. */
static size_t next_place_to_guess(size_t guessed, bad_stretch bad) {
    enum { AT_ONCE = 64 };
    size_t fault = bad.names_line ? bad.fault_at + 1 : bad.end;
    return guessed + (fault > AT_ONCE ? fault - 1 : 1);
}

/* A wrong guess soon meets what looks like damage, and the next is made past that. Real damage is passed in
 * the same way, and is then left to the seam. */
recut_status range_speculate(range *r, const read_config *config, const input *in, const framing_state *like,
                             recut_error *err) {
    enum { MOST_GUESSES = 64 };
    const framing *f = &in->framing;
    scan_result *ahead = &r->results[RESULT_AHEAD];
    guess g = {r->bytes,
               length_to_scan(config, r, (slice){r->bytes, r->length}),
               0,
               r->lines_before,
               r->after_cr,
               in->start.state,
               0,
               &r->match,
               r->offset - in->start.offset};
    for (size_t tries = 0; tries < MOST_GUESSES && g.from < g.length; tries++) {
        if (!r->first || tries > 0) {
            g.state = *like;
            if (f->type->guess(f, &g) == GUESS_NONE || g.cut >= g.length) {
                break;
            }
        }
        scan s = {.bytes = g.bytes + g.cut,
                  .length = g.length - g.cut,
                  .final = r->final,
                  .speculative = true,
                  .only_counts = config->only_counts,
                  .stop = SCAN_NO_STOP,
                  .state = g.state,
                  .lines = tally_from(r, f, g.cut),
                  .found = &ahead->found,
                  .match = &r->match};
        TRY(scan_short_of_footer(f, &s, err));
        if (!s.halted && s.at == 0 && footer_records(f) > 0) {
            break;
        }
        if (!s.halted) {
            bool after_cr = g.cut > 0 ? g.bytes[g.cut - 1] == '\r' : r->after_cr;
            TRY(scan_result_settle(ahead, config, in, &s, after_cr, err));
            ahead->batch.start.state = g.state;
            r->ahead_at = g.cut;
            break;
        }
        g.from = next_place_to_guess(g.cut, findings_bad(&ahead->found, 0));
        findings_recycle(&ahead->found);
    }
    return RECUT_OK;
}

void range_free(range *r) {
    buffer_free(&r->room);
    for (size_t i = 0; i < RESULTS_PER_RANGE; i++) {
        findings_free(&r->results[i].found);
        items_free(&r->results[i].items);
    }
    regex_match_free(r->match);
}
