/* Seeded files for the property tests and the fuzzers' first corpus. */
#ifndef RECUT_TESTS_SUPPORT_GENERATE_H
#define RECUT_TESTS_SUPPORT_GENERATE_H

#include "options/options.h"
#include "support/outcome.h"
#include "support/rng.h"

/* A file that is being made. Most of its habits are fixed at the start, as a real file's are. */
typedef struct {
    rng *rng;
    const recut_options *options;
    buffer bytes;
    size_t goal;          /* its length, roughly */
    const char *line_end; /* NULL to mix the three */
    size_t wordiness;     /* the most pieces in a run of text */
} draft;

/* One framing, as the tests know it. */
typedef struct {
    const char *name;
    const char *const *dialects; /* options as a sample has them; NULL after the last */
    const char *const *tokens;   /* what means something to it; likewise */
    void (*write)(draft *d);     /* a well-formed file */
    const char *padding[3];      /* a well-formed start, a byte to lengthen it with, and its end */
} file_kind;

extern const file_kind kind_lines, kind_delimited, kind_started, kind_fastq, kind_fasta, kind_csv, kind_xml,
    kind_json, kind_json_path, kind_json_members, kind_fixed_length;

typedef enum {
    WELL_FORMED,
    DAMAGED,    /* pieces of a well-formed file are lost, repeated or replaced */
    ADVERSARIAL /* tokens in any order */
} condition;

/* The caller frees the result. */
buffer generate(rng *d, const file_kind *kind, const recut_options *options, condition state, size_t length);

void add_padding(buffer *bytes, const file_kind *kind, size_t length);

size_t list_length(const char *const *list);

/* For the writers. */
bool wants_more(const draft *d);
void put(draft *d, const char *text);
void put_one_of(draft *d, const char *const *list);
void put_line_end(draft *d);

/* Plain letters mixed with pieces from LIST; sometimes nothing. */
void put_text(draft *d, const char *const *list);

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

#endif
