/* What an unknown file is, judged from a sample: each framing proposes options, and the sample is then really
 * read with each proposal. */
#ifndef RECUT_INSPECT_INSPECT_H
#define RECUT_INSPECT_INSPECT_H

#include "inspect/detect/proposal.h"
#include "inspect/sample.h"
#include "source/listing.h"

enum { MOST_CANDIDATES = 4, RECORDS_SHOWN = 3, MOST_FIELDS = 1000, MOST_LISTS_OFFERED = 3 };

typedef struct {
    proposal proposal; /* with the options that were given */
    buffer flags;      /* those, as proposal_append_flags spells them */
    uint64_t records;  /* in the sample */
} candidate;

/* A column of the sample's table, or a member of one. Its own members follow it. */
typedef struct {
    buffer name;  /* as --fields takes it */
    buffer label; /* its last step */
    size_t depth; /* 0 for a column */
    char type[64];
    buffer examples[RECORDS_SHOWN]; /* from the first records that have the field; the data of the rest is
                                       NULL */
    bool repeats, holds_structs;
    buffer each;    /* a list's path, as --each takes it; else empty */
    uint64_t items; /* of a list, in the records that examples come from */
} inspection_field;

typedef struct {
    buffer text; /* its start, if it is long */
    uint64_t line, length;
} shown_record;

/* A command beside the main one, for a shell. */
typedef struct {
    const char *heading; /* a string literal, which its neighbours may share */
    buffer command;
} offer;

/* All texts are UTF-8. Those of fields and records may hold control codes; the rest are fit for a message. */
typedef struct {
    buffer name;             /* of the file */
    recut_spelling spelling; /* of the options that its sentences name */
    file_sample sample;
    recut_options *options; /* that read the sample's bytes as the first candidate does */

    candidate candidates[MOST_CANDIDATES]; /* at least one, the best first */
    size_t candidate_count;
    bool is_sure;
    bool needs_encoding;
    buffer command;                       /* for a shell */
    offer offers[MOST_LISTS_OFFERED + 2]; /* for its lists or else a log's columns, and for its directory */
    size_t offer_count;
    buffer log_flags; /* all that make columns of a log, or empty */

    /* Of the first candidate. */
    uint64_t multi_line_records, bad_records;
    ARRAY_OF(inspection_field) fields;
    shown_record records[RECORDS_SHOWN];
    size_t record_count;
    ARRAY_OF(buffer) notes; /* what the user should know or do, in sentences */
} inspection;

bool is_documentation(const char *path);

/* The index of the one to inspect, among at least one: the first that is no README or the like. */
size_t inspect_choose_file(const listing *files);

/* Takes over BYTES, which come from source.h, and reads only their start. NAME is the file's path, or "-".
 * The options that say how to read are taken as true. Free *RESULT even after a failure. */
recut_status inspect_stream(const recut_options *options, const char *name, stream *bytes, inspection *result,
                            recut_error *err);

/* The same for a person, who is also offered the options that drop rows or make values null: see edges.h and
 * null_mark.h. */
recut_status inspect_with_edges(const recut_options *options, const char *name, stream *bytes,
                                inspection *result, recut_error *err);

/* Offers a command for all the files like the CHOSEN one, if DIRECTORY, the input, is one with several. */
recut_status inspection_offer_directory(inspection *result, const char *directory, const listing *files,
                                        size_t chosen, recut_error *err);

void inspection_free(inspection *result);

/* Appends one object, on one line and without its end. docs/inspect.md describes it. */
recut_status inspection_write_json(const inspection *result, buffer *out, recut_error *err);

#endif
