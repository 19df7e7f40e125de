/* FASTQ entries, wrapped or not. A quality line may start with @ or +, so only lengths tell where one ends.
 */
#include "base/diagnostic.h"
#include "framing/line_walk.h"
#include "framing/scan.h"

typedef enum {
    ENTRY_WHOLE,
    ENTRY_UNSETTLED, /* the window ends too soon to tell */
    ENTRY_STILL_OPEN,
    ENTRY_NO_AT_SIGN,
    ENTRY_NO_PLUS,
    ENTRY_CUT_OFF,
    ENTRY_UNEVEN
} entry_kind;

typedef struct {
    entry_kind kind;
    size_t begin, end; /* END is that of the last line read */
    size_t sequence, quality;
} entry;

/* Takes LINE into E, or says why it cannot be. */
static inline bool take_line(const framing *f, entry *e, text_line line) {
    if (UNLIKELY(line.end - e->begin > f->max_record)) {
        e->kind = ENTRY_STILL_OPEN;
        e->end = e->begin + f->max_record;
        return false;
    }
    e->kind = line.whole ? ENTRY_WHOLE : ENTRY_UNSETTLED;
    e->end = line.end;
    return line.whole;
}

static inline bool next_line(const framing *f, line_walk *lines, entry *e, text_line *line) {
    if (UNLIKELY(!line_walk_next(lines, line))) {
        e->kind = lines->final ? ENTRY_CUT_OFF : ENTRY_UNSETTLED;
        return false;
    }
    return take_line(f, e, *line);
}

static inline bool is_marked(const line_walk *lines, text_line line, uint8_t byte) {
    return lines->ends.bytes[line.begin] == byte;
}

/* LINE is the one that LINES gave last. */
static inline entry read_entry(const framing *f, line_walk *lines, text_line line) {
    entry e = {.begin = line.begin};
    if (!take_line(f, &e, line)) {
        return e;
    }
    if (!is_marked(lines, line, '@')) {
        e.kind = ENTRY_NO_AT_SIGN;
        return e;
    }
    while (next_line(f, lines, &e, &line) && !is_marked(lines, line, '+')) {
        if (is_marked(lines, line, '@')) {
            e.kind = ENTRY_NO_PLUS;
            return e;
        }
        e.sequence += line.end - line.begin;
    }
    if (e.kind != ENTRY_WHOLE) {
        return e;
    }
    while (next_line(f, lines, &e, &line) && (e.quality += line.end - line.begin) < e.sequence) {
    }
    if (e.kind == ENTRY_WHOLE || (e.kind == ENTRY_CUT_OFF && e.sequence == 0)) {
        e.kind = e.quality == e.sequence ? ENTRY_WHOLE : ENTRY_UNEVEN;
    }
    return e;
}

static bad_stretch describe(const framing *f, entry e) {
    switch (e.kind) {
    case ENTRY_STILL_OPEN:
        return bad_still_open(f, e.begin);
    case ENTRY_NO_AT_SIGN:
        return BAD_RECORD(FASTQ_NO_TITLE, e.begin, e.end);
    case ENTRY_NO_PLUS:
        return BAD_RECORD(FASTQ_NO_PLUS, e.begin, e.end);
    case ENTRY_CUT_OFF:
        return BAD_RECORD(FASTQ_CUT_OFF, e.begin, e.end);
    default:
        return BAD_RECORD(FASTQ_QUALITY, e.begin, e.end, e.sequence);
    }
}

/* Seeks the first whole entry among the next lines. RESUME->end follows the last text before it, and the
 * search gives up once that passes LIMIT or it has wasted more than MAY_WASTE. False if the window ends too
 * soon. */
static bool seek_entry(const framing *f, line_walk *lines, size_t limit, size_t may_waste,
                       resumption *resume) {
    text_line line;
    while (resume->end <= limit && resume->wasted <= may_waste && line_walk_next(lines, &line)) {
        if (is_marked(lines, line, '@')) {
            size_t after = lines->at;
            entry e = read_entry(f, lines, line);
            if (e.kind == ENTRY_WHOLE || e.kind == ENTRY_UNSETTLED) {
                resume->next = line.begin;
                return e.kind == ENTRY_WHOLE;
            }
            resume->wasted += e.end - e.begin;
            line_walk_seek(lines, after);
        }
        if (line.end > line.begin || line.end - resume->end > f->max_lookahead) {
            resume->end = line.end;
        }
    }
    resume->next = lines->length;
    return lines->final || resume->end > limit || resume->wasted > may_waste;
}

static bool is_blank(const framing *f, const line_walk *lines, text_line line) {
    const slice text = {lines->ends.bytes + line.begin, line.end - line.begin};
    return line.whole && text.length <= f->max_record && without_white_space(text).length == 0;
}

static recut_status scan_fastq(const framing *f, scan *s, recut_error *err) {
    line_walk lines;
    line_walk_open(&lines, f->isa, scan_window(s), s->at, s->final);
    text_line line;
    while (scan_goes_on(s) && line_walk_next(&lines, &line)) {
        if (UNLIKELY(!is_marked(&lines, line, '@')) && is_blank(f, &lines, line)) {
            s->at = lines.at;
            continue;
        }
        size_t second_line = lines.at;
        entry e = read_entry(f, &lines, line);
        if (e.kind == ENTRY_WHOLE) {
            TRY(scan_add(s, e.begin, e.end, lines.at, err));
            continue;
        }
        if (e.kind == ENTRY_UNSETTLED) {
            break;
        }
        if (!scan_recovers(f, s)) {
            return scan_halt(s, describe(f, e), err);
        }
        resumption resume = {.end = line.end, .wasted = e.end - e.begin};
        line_walk_seek(&lines, second_line);
        if (!seek_entry(f, &lines, e.begin + f->max_record, scan_may_waste(f, s, e.begin), &resume)) {
            break;
        }
        TRY(scan_set_aside(f, s, describe(f, e), resume, err));
        line_walk_seek(&lines, s->at);
    }
    return RECUT_OK;
}

static guess_quality guess_fastq(const framing *f, guess *g) {
    line_walk lines;
    resumption first = {.end = g->from};
    if (!line_walk_open_after(&lines, f->isa, (slice){g->bytes, g->length}, g->from) ||
        !seek_entry(f, &lines, g->length, g->length, &first) || first.next == g->length) {
        return GUESS_NONE;
    }
    g->cut = first.next;
    return GUESS_LIKELY;
}

static const char *obstacle_after(const framing *f, slice record, slice ending) {
    (void)ending;
    return obstacle_if_short(f->isa, record, 4);
}

const framing_type framing_fastq = {
    .name = "fastq",
    .extensions = NAMES("fastq", "fq"),
    .part_extension = "fastq",
    .scan = scan_fastq,
    .guess = guess_fastq,
    .parts = {.obstacle_after = obstacle_after,
              .uneven_caveat = "parts that are cut by size hold unequal numbers of reads; to keep the two "
                               "files of a pair in step, split both with --records"}};
