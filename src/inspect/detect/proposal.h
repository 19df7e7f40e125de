/* What a framing makes of the first bytes of a file. `inspect` ranks these proposals and hints quote them;
 * nothing else acts on one. */
#ifndef RECUT_INSPECT_DETECT_PROPOSAL_H
#define RECUT_INSPECT_DETECT_PROPOSAL_H

#include "framing/framing.h"
#include "inspect/detect/weights.h"

typedef struct {
    const char *name;           /* of the file, as messages give it */
    const recut_options *given; /* a proposal builds on these, and contradicts none */
    slice bytes;                /* after the byte-order mark and the skipped lines; in a buffer */
    bool final;                 /* the file ends where they do */
    bool is_pipe;               /* it has no name that could choose a framing */
    bool is_named;              /* the options choose the framing that is asked */
    isa isa;
} text_sample;

enum { MOST_PROPOSED_OPTIONS = 16, LONGEST_PROPOSED_VALUE = 511, MOST_PROPOSALS = 8 };

typedef struct {
    const char *name;
    bool is_switch;
    char value[LONGEST_PROPOSED_VALUE + 1]; /* as recut_options_set takes it */
} proposed_option;

/* Its texts are fit for a message. */
typedef struct {
    int score;
    const char *kind; /* such as "a table"; a string literal */
    char why[512];
    char doubt[512]; /* what to check, or empty */
    proposed_option options[MOST_PROPOSED_OPTIONS];
    size_t option_count;
} proposal;

/* The best first; of equals, the earlier. */
typedef struct {
    proposal items[MOST_PROPOSALS];
    size_t count;
} proposal_list;

/* A framing's part of `inspect` and of the hints. Each function fails only for memory. */
typedef struct {
    recut_status (*propose)(const text_sample *s, proposal_list *list, recut_error *err);
    /* Or NULL. Sets P to better options for a file that starts with S, and has given RECORDS so far; or
     * leaves its score 0. With fewer than two records, there will be no more. */
    recut_status (*improve)(const framing *f, const text_sample *s, uint64_t records, proposal *p,
                            recut_error *err);
} detector;

extern const detector detector_lines, detector_delimited, detector_bytes, detector_json, detector_json_values,
    detector_members, detector_csv, detector_start, detector_xml, detector_fastq, detector_fasta;

/* The fields of lines. The second builds on the start patterns in LIST. */
recut_status propose_widths(const text_sample *s, proposal_list *list, recut_error *err);
recut_status propose_logfmt(const text_sample *s, proposal_list *list, recut_error *err);

const detector *detector_of(const framing_type *type);

/* Ignores P if it is not even possible, or an earlier one has its options. */
void proposals_add(proposal_list *list, const proposal *p);

void propose_switch(proposal *p, const char *name);
void propose_number(proposal *p, const char *name, uint64_t number);

/* For an option that takes its value as it stands. One that it cannot hold makes the score 0. */
void propose_text(proposal *p, const char *name, slice text);

/* For an option that takes escapes such as \t. */
void propose_bytes(proposal *p, const char *name, slice bytes);

/* The value, or NULL. */
const char *proposal_value(const proposal *p, const char *name);

/* Each adds a sentence. */
void proposal_explain(proposal *p, const char *format, ...) PRINTF_LIKE(2, 3);
void proposal_doubt(proposal *p, const char *format, ...) PRINTF_LIKE(2, 3);

/* Appends the options as words for a shell, each after a space. The file's NAME decides whether -d may stand
 * for --record-delimiter. */
recut_status proposal_append_flags(const proposal *p, const char *name, buffer *out, recut_error *err);

/* The same for a message, which spells them as its reader would. */
recut_status proposal_append_mentions(const proposal *p, buffer *out, recut_error *err);

bool proposals_have_same_options(const proposal *a, const proposal *b);

/* The proposals of the framing that the options name, or else of all. */
recut_status detect_framings(const text_sample *s, proposal_list *list, recut_error *err);

#endif
