/* A file, and what it is to be read as. */
#ifndef RECUT_TESTS_SUPPORT_SAMPLE_H
#define RECUT_TESTS_SUPPORT_SAMPLE_H

#include "options/options.h"

typedef struct {
    const char *options; /* with spaces between them, as in "csv sep=; no-header"; one names the framing */
    slice bytes;
    bool rejects;   /* bad records are set aside */
    bool validated; /* a record that holds the byte UNFIT is bad, as if it could not take the output form */
} sample;

enum { UNFIT = '~' };

/* Aborts if one is refused. */
recut_options *sample_options(const sample *s);

/* Adds it to TEXT, spelled as in C. */
void sample_describe(const sample *s, buffer *text);

#endif
