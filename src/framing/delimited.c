/* Records that end in a literal. */
#include "base/escape.h"
#include "framing/delimiter_kernel.h"
#include "framing/header/read.h"
#include "framing/scan.h"
#include "options/warn.h"

/* A candidate may then take long to fail. */
static bool is_long(const delimiter *d) {
    return d->text.length > 16;
}

/* A delimiter of up to eight bytes, for comparing in one step. */
typedef struct {
    uint64_t bytes, mask;
} word_pattern;

static word_pattern word_of(slice text) {
    word_pattern word = {1, 0}; /* matches nothing */
    if (text.length <= sizeof word.bytes) {
        word.bytes = 0;
        memcpy(&word.bytes, text.data, text.length);
        memset(&word.mask, 0xFF, text.length);
    }
    return word;
}

static bool word_is_at(word_pattern word, const uint8_t *bytes) {
    uint64_t there = 0;
    memcpy(&there, bytes, sizeof there);
    return (there & word.mask) == word.bytes;
}

static size_t match_at(const delimiter *d, word_pattern word, slice window, size_t at) {
    if (word_is_at(word, window.data + at) && at + d->text.length <= window.length) {
        return d->text.length;
    }
    return delimiter_match(d, window.data + at, window.length - at);
}

/* No match is complete in the rest of the window. */
static recut_status scan_rest(const framing *f, scan *s, recut_error *err) {
    size_t rest = s->length - s->at;
    if (rest > f->max_record + f->delimiter.longest) {
        return scan_halt(s, bad_too_long(f, s->at), err);
    }
    if (!s->final) {
        return RECUT_OK;
    }
    slice tail = {s->bytes + s->at, rest};
    size_t cut_short = delimiter_cut_short(f->options, tail);
    if (!f->options->exact && cut_short == 0 && without_white_space(tail).length == 0) {
        s->at = s->length;
        return RECUT_OK;
    }
    if (rest > f->max_record) {
        return scan_halt(s, bad_too_long(f, s->at), err);
    }
    if (delimiter_nearly_occurs(f->options, tail)) {
        scan_stats_note(&s->found->stats, ANOMALY_NEAR_DELIMITER, s->at);
    } else {
        s->found->stats.found |= cut_short > 0;
    }
    return scan_add(s, s->at, s->length - cut_short, s->length, err);
}

/* Counts records, and their lines, in one pass that never learns where they are. It goes as far as none can
 * be too long and no CR occurs. */
static void count_delimited(const framing *f, scan *s) {
    slice text = f->delimiter.text;
    size_t to = min_size(min_size(s->length, s->stop), s->at + f->max_record);
    if (f->delimiter.overlaps || text.length > LONGEST_COUNTED_DELIMITER || to < s->at + text.length ||
        (s->at > 0 && s->bytes[s->at - 1] == '\r')) {
        return;
    }
    match_counts counts = count_matches[f->isa](s->bytes + s->at, to - s->at - text.length, text);
    s->lines = (line_tally){s->at + counts.length, scan_count_lines(f, s, s->at) + counts.line_feeds};
    if (counts.matches > 0) {
        word_pattern word = word_of(text);
        size_t last = s->at + counts.last_match_before - 1;
        while (!word_is_at(word, s->bytes + last)) {
            last--;
        }
        s->found->unlisted += counts.matches;
        s->found->stats.found = 1;
        s->at = last + text.length;
    }
}

static recut_status scan_delimited(const framing *f, scan *s, recut_error *err) {
    const delimiter *d = &f->delimiter;
    word_pattern word = word_of(d->text);
    slice window = scan_window(s);
    if (s->only_counts) {
        count_delimited(f, s);
    }
    marks candidates;
    delimiter_candidates(d, f->isa, window, s->at, &candidates);
    size_t at = 0;
    while (s->at < s->stop && marks_next(&candidates, &at)) {
        if (at < s->at) {
            continue;
        }
        size_t length = match_at(d, word, window, at);
        if (UNLIKELY(length == 0) && is_long(d)) {
            if ((at = delimiter_find(d, window, at)) == window.length) {
                break;
            }
            length = match_at(d, word, window, at);
        }
        if (UNLIKELY(length == DELIMITER_UNDECIDED) && !s->final) {
            break;
        }
        if (length == 0 || length == DELIMITER_UNDECIDED) {
            continue;
        }
        if (UNLIKELY(at - s->at > f->max_record)) {
            return scan_halt(s, bad_too_long(f, s->at), err);
        }
        s->found->stats.found = 1;
        TRY(scan_add(s, s->at, at, at + length, err));
    }
    return scan_goes_on(s) ? scan_rest(f, s, err) : RECUT_OK;
}

/* A sequential read takes every match that no earlier one overlaps, whichever of those it took. */
static guess_quality guess_delimited(const framing *f, guess *g) {
    enum { MOST_TRIES = 1024 };
    const delimiter *d = &f->delimiter;
    marks candidates;
    delimiter_candidates(d, f->isa, (slice){g->bytes, g->length}, g->from, &candidates);
    guess_quality quality = GUESS_NONE;
    size_t overlapped = g->from + d->longest - 1;
    size_t at = 0;
    for (size_t tries = 0; tries < MOST_TRIES && marks_next(&candidates, &at);) {
        size_t length = delimiter_match(d, g->bytes + at, g->length - at);
        if (length == DELIMITER_UNDECIDED) {
            break;
        }
        if (length == 0) {
            tries += is_long(d);
            continue;
        }
        if (at >= overlapped) {
            g->cut = at + length;
            return GUESS_PROVED;
        }
        tries++;
        if (quality == GUESS_NONE) {
            g->cut = at + length;
            quality = GUESS_LIKELY;
        }
        overlapped = max_size(overlapped, at + length);
    }
    return quality;
}

static recut_status check_delimited_at_end(const framing *f, scan_stats stats, const char *file,
                                           recut_error *err) {
    slice text = f->delimiter.text;
    if (stats.found == 0 && stats.anomalies[ANOMALY_NEAR_DELIMITER].count > 0) {
        return FAIL_AS(err, DELIMITER_NEARLY_OCCURS, file, ESCAPED_BYTES(text.data, text.length));
    }
    if (stats.found == 0) {
        WARN(f->options, NO_DELIMITER, file, ESCAPED_BYTES(text.data, text.length));
    }
    return RECUT_OK;
}

const framing_type framing_delimited = {
    .name = "record-delimiter",
    .bound_options = NAMES("exact", "header"),
    .field_options = NAMES("no-header", "null", "sep", "row-names", "widths", "logfmt"),
    .part_extension = "txt",
    .prepare = header_prepare,
    .read_head = header_read,
    .extend_signature = header_extend_signature,
    .scan = scan_delimited,
    .guess = guess_delimited,
    .cuts_after_ending = true,
    .check_at_end = check_delimited_at_end};
