/* What reading gives: runs of accepted records, each with its place. */
#ifndef RECUT_READER_BATCH_H
#define RECUT_READER_BATCH_H

#include "framing/cut.h"

/* Moves the offset and the line past BYTES, which hold LINE_ENDS. */
void cut_advance(cut *c, slice bytes, uint64_t line_ends);

/* One file, and what its head declares. */
typedef struct {
    const char *name;
    size_t ordinal; /* among the files of this reading, from 0 */
    framing framing;
    bool has_mark;            /* a UTF-8 byte-order mark was dropped */
    bool has_header;          /* its columns have names */
    buffer header;            /* the header row, without its end; empty if only an option gave names */
    size_t header_end_length; /* of that end, which is kept after the header's length */
    size_t columns;           /* fields in the first CSV row, header or not; 0 if there is no row */
    bool declares_sep;        /* a first line such as sep=; */
    cut start;                /* after the byte-order mark, the skipped lines and the header */
    bool random_access;       /* its stream has read_at */
    uint64_t size;            /* if it has */
} input;

/* A batch is at most this long, or as long as a smaller split-size, but for long records and damage. */
enum { RANGE_BYTES = 256 * 1024 };

/* The batches of a file follow one another without gap or overlap. It has at least one; any may be empty. */
typedef struct {
    const input *input;
    cut start;            /* at bytes[0]; record i has the number start.number + i */
    const uint8_t *bytes; /* padded, as a buffer is */
    size_t length;
    const span *spans;
    size_t count;
    bool first, last;       /* of the file */
    size_t lookahead;       /* bytes after LENGTH that can be read, and may hold what ends the last record */
    const uint32_t *places; /* where a verb has chosen among the records, the i that each had; else NULL */
    const struct item_list *items; /* under "each", whose items the spans then are; else NULL */
} batch;

static inline uint64_t batch_number(const batch *b, size_t index) {
    return b->start.number + (b->places != NULL ? b->places[index] : index);
}

static inline slice batch_record(const batch *b, size_t index) {
    return (slice){b->bytes + b->spans[index].begin, b->spans[index].end - b->spans[index].begin};
}

/* The bytes of record INDEX; or if that is an item, of the record that holds it. */
span batch_whole_record(const batch *b, size_t index);

/* The place after INDEX, and after the other items of its record. */
size_t batch_after_record(const batch *b, size_t index);

/* The place of the first item of that record. */
size_t batch_record_start(const batch *b, size_t index);

/* Finds line numbers in one batch, for places asked in rising order. Starts as all zeros. */
typedef struct {
    size_t at;
    uint64_t line_ends;
} line_finder;

/* The line that holds b->bytes[AT], or 0 if lines are not known. */
uint64_t batch_line_at(const batch *b, size_t at, line_finder *finder);

#endif
