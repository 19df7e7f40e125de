/* What adds up over the scans of a file, for the check at its end. Sums do not depend on where scans begin,
 * so neither do warnings. */
#ifndef RECUT_FRAMING_SCAN_STATS_H
#define RECUT_FRAMING_SCAN_STATS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Occurrences of something that makes no record bad but deserves a word, with the place of the first. A scan
 * gives only the offset, in its window; the reader then places it in the file. */
typedef struct {
    uint64_t count;
    uint64_t offset, line; /* the line is 0 if it is not known */
} anomaly;

/* Each framing numbers its own kinds from ANOMALY_OWN. Those before it are the validator's. */
enum { ANOMALY_WIDTH, ANOMALY_ENCODING, ANOMALY_OWN, ANOMALY_KINDS = ANOMALY_OWN + 4 };

/* Whether the "sep" divides any record. A later value overrides an earlier one. */
typedef enum { SEP_NOT_SOUGHT, SEP_ABSENT, SEP_PRESENT } sep_presence;

/* The empty lines after the last record so far, which lie between records only if another follows. */
typedef struct {
    uint64_t lines;
    bool follows_record; /* else it goes on from the scans before */
} closing_gap;

/* What the option "trailer" made of a file's last record. */
typedef struct {
    enum { TRAILER_UNSEEN, TRAILER_UNMATCHED, TRAILER_MATCHED } outcome;
    char count[32], total[32]; /* the text of those groups; empty if they took no part */
    char excerpt[80];          /* of the record, fit for a message */
    uint64_t other_rows;       /* those of the head and the footer, which a total counts too */
} trailer_reading;

typedef struct {
    uint64_t found; /* the delimiter, pattern, name or pointer occurred; only 0 or not matters */
    /* No framing has more than one of these, so an index stores them in one place. */
    union {
        uint64_t empty_rows;          /* CSV rows that hold only separators */
        uint64_t last_record_lines;   /* if they are fewer than a record should have */
        uint64_t values_without_path; /* top-level JSON values */
        uint64_t own_count;           /* whichever it is */
    };
    anomaly anomalies[ANOMALY_KINDS];
    uint64_t width; /* the columns that the rows of ANOMALY_WIDTH do not have; 0 if none were counted */
    sep_presence sep;
    closing_gap gap;
    /* An index stores neither of these: it is written only once the trailer has been checked. */
    uint64_t framed; /* records, with those that were set aside */
    trailer_reading trailer;
} scan_stats;

/* Call it in the order of the bytes, and only for bytes that the scan goes past for good. */
static inline void scan_stats_note(scan_stats *stats, size_t kind, size_t at) {
    anomaly *a = &stats->anomalies[kind];
    a->offset = a->count++ == 0 ? at : a->offset;
}

/* LATER comes from the bytes after those of TOTAL. */
void scan_stats_add(scan_stats *total, const scan_stats *later);

typedef struct {
    char text[64];
} place_text;

/* Such as "line 3 (byte 20)". */
place_text anomaly_place(anomaly a);

#endif
