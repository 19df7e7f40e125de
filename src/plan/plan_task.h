/* The reading that planning needs, in pieces that can be done in any order and on any machine. */
#ifndef RECUT_PLAN_PLAN_TASK_H
#define RECUT_PLAN_PLAN_TASK_H

#include "index/format.h"
#include "reader/cursor.h"

typedef enum {
    ERRAND_HEAD,  /* reaches the start of the records, describes the file, and leaves in FROM a model for
                     guesses */
    ERRAND_HASH,  /* reaches FROM itself */
    ERRAND_COUNT, /* reaches STOP, which need be no cut, counting lines */
    ERRAND_PROBE, /* guesses a cut from FROM's offset on, and scans from there to STOP */
    ERRAND_SCAN   /* reaches the first cut at or after STOP */
} errand_kind;

/* Plain, so its bytes can travel to a task that runs the same build, and back. */
typedef struct {
    errand_kind kind;
    size_t subject; /* the block or landmark that it is for */
    cut from;
    uint64_t stop;

    landmark reached;
    bool failed; /* it met a bad record, which under a wrong guess means nothing */
    guess_quality quality;
    framing_tally tally;
    bool random_access;
    uint64_t signature;
} errand;

/* A probe looks this far past its stop, since a guess may rest on what follows it. */
enum { PROBE_LOOKAHEAD = 16 * 1024 };

/* Roughly how many bytes it reads. */
uint64_t errand_cost(const errand *e, uint64_t file_size);

/* A file that is open for errands. It must not move. */
typedef struct {
    reading quiet;
    cursor *cursor;
    stream *bytes; /* the cursor's */
    bool probing;
    uint64_t first_reject; /* of a probe's scan */
} errand_site;

/* As cursor_open, but nothing that is read will be reported. Close the site's cursor when done. */
recut_status errand_site_open(const reading *r, const char *name, stream *bytes, errand_site *site,
                              recut_error *err);

recut_status errand_run(errand *e, errand_site *site, recut_error *err);

#endif
