/* One scan of a window, and the steps that all framings take in it. */
#ifndef RECUT_FRAMING_SCAN_H
#define RECUT_FRAMING_SCAN_H

#include "framing/findings.h"

#define SCAN_NO_STOP SIZE_MAX

/* The line ends in a window's first bytes, as if no CR came before them. All zeros is true of any window. */
typedef struct {
    size_t length;
    uint64_t line_ends;
} line_tally;

/* A scan ends at the first cut at or after STOP, or at the last that the window settles. Whatever it passes
 * over between records, it passes only as far as STOP, so every cut can be stopped at. */
struct scan {
    const uint8_t *bytes; /* in a buffer, so padded; under 4G long */
    size_t length;
    bool final;       /* the file ends where the window does */
    bool speculative; /* it started from a guess, so the first damage ends it */
    bool only_counts; /* it may leave records unlisted */
    size_t stop;
    uint64_t offset; /* of the window in the file */

    size_t at; /* the cut reached */
    framing_state state;
    bool halted;           /* by the last bad stretch found */
    uint64_t search_clock; /* runs on from scan to scan of a file; see scan_set_aside */
    line_tally lines;      /* a framing that sees line ends anyway moves it on, and saves its reader a pass */
    slice last_record;     /* of the file, once the scan has passed a footer; its data is NULL until then */
    findings *found;       /* added to */
    regex_match **match;   /* working memory */
};

static inline slice scan_window(const scan *s) {
    return (slice){s->bytes, s->length};
}

/* The window, up to REACH bytes from BEGIN. What is still open at the end of a view that is neither limited
 * nor final needs a longer window. */
typedef struct {
    slice bytes;
    bool limited; /* the file goes on past the reach */
    bool final;
} view;

static inline view scan_view(const scan *s, size_t begin, size_t reach) {
    bool limited = s->length - begin > reach;
    return (view){{s->bytes, limited ? begin + reach : s->length}, limited, s->final && !limited};
}

static inline bool scan_goes_on(const scan *s) {
    return !s->halted && s->at < s->stop && s->at < s->length;
}

static inline bool scan_is_at_end(const scan *s) {
    return !s->halted && s->final && s->at == s->length;
}

/* Moves the tally to LENGTH, forward or back, and returns it. */
uint64_t scan_count_lines(const framing *f, scan *s, size_t length);

/* Adds a record, and moves to the cut at NEXT. */
static inline recut_status scan_add(scan *s, size_t begin, size_t end, size_t next, recut_error *err) {
    buffer *spans = &s->found->spans;
    TRY(buffer_reserve(spans, sizeof(span), err));
    *(span *)(void *)(spans->data + spans->length) = (span){(uint32_t)begin, (uint32_t)end};
    spans->length += sizeof(span);
    s->at = next;
    return RECUT_OK;
}

/* Each describes damage to the record at BEGIN by its bytes up to END, which are the same in any window. */
bad_stretch bad_diagnosed(diagnostic_id id, const char *template, size_t begin, size_t end, ...)
    PRINTF_LIKE(2, 5);
#define BAD_RECORD(id, ...) bad_diagnosed(DIAGNOSTIC_##id, TEMPLATE_##id, __VA_ARGS__)
bad_stretch bad_for_failure(const recut_error *failure, size_t begin, size_t end);
bad_stretch bad_too_long(const framing *f, size_t begin);
bad_stretch bad_still_open(const framing *f, size_t begin);

/* Has BAD's reason go on with "line N", for the line that holds AT. */
static inline bad_stretch bad_on_line(bad_stretch bad, size_t at) {
    bad.names_line = true;
    bad.fault_at = at;
    return bad;
}

static inline bool scan_recovers(const framing *f, const scan *s) {
    return f->recovers && !s->speculative;
}

/* Reports BAD, and ends the scan. */
recut_status scan_halt(scan *s, bad_stretch bad, recut_error *err);

/* Where a bad stretch ends, and reading resumes. */
typedef struct {
    size_t end, next;
    size_t wasted; /* bytes that were searched to settle this, and will be searched again */
} resumption;

/* Reports BAD as a stretch up to RESUME and moves on, or halts if a limit is passed. To give up the search
 * for the end, pass one that is more than max_record away or has wasted more than scan_may_waste. */
recut_status scan_set_aside(const framing *f, scan *s, bad_stretch bad, resumption resume, recut_error *err);

/* The most that the bad record at BEGIN may waste. */
size_t scan_may_waste(const framing *f, const scan *s, size_t begin);

/* Reports BAD, whose end is known without a search, and resumes there if it may. */
recut_status scan_pass_bad(const framing *f, scan *s, bad_stretch bad, recut_error *err);

#endif
