/* A framing turns bytes into record bounds. It does no I/O and starts no threads.
 *
 * A cut is a place between records together with the framing's state there. A scan runs from a cut over a
 * window of bytes and ends at a later cut. What it reports depends on the file's bytes alone, never on where
 * windows end: whatever the window cannot settle is left for the next scan, which sees more. */
#ifndef RECUT_FRAMING_FRAMING_H
#define RECUT_FRAMING_FRAMING_H

#include "base/regex.h"
#include "framing/csv/dialect.h"
#include "framing/delimiter.h"
#include "framing/scan_stats.h"
#include "options/options.h"
#include "simd/isa.h"

enum { MOST_NESTING = 1024 };

/* Indexes store states, so this rises whenever the meaning of one changes. */
enum { FRAMING_STATE_VERSION = 1 };

/* Plain, free of pointers and padding, and compared with memcmp. All zeros at the start of a file. */
typedef struct {
    uint32_t words[48];
} framing_state;

/* A record's bytes in the window. */
typedef struct {
    uint32_t begin, end;
} span;

/* A bad stretch, or a record that its reader cannot use. */
typedef struct {
    size_t begin, end;
    diagnostic_id diagnostic;
    recut_status code;  /* RECUT_BAD_RECORD if it can be set aside; any other code ends the reading */
    char reason[200];   /* its earliest fault; fit for a message */
    const char *advice; /* a next step more to the point than --rejects, or NULL; a string literal */
    bool names_line;    /* the reason goes on with the number of the line that holds FAULT_AT */
    size_t fault_at;
} bad_stretch;

typedef struct scan scan;
typedef struct framing framing;
typedef struct field_syntax field_syntax;
typedef struct document_root document_root;

typedef enum {
    GUESS_NONE,
    GUESS_LIKELY,
    GUESS_PROVED /* a sequential read that meets no damage first is certain to pass through this cut */
} guess_quality;

/* A request for a cut in bytes from the middle of a file. */
typedef struct {
    const uint8_t *bytes; /* in a buffer, so padded */
    size_t length;
    size_t from;           /* look after here */
    uint64_t lines_before; /* line ends between the first record and BYTES; only if framing.counts_lines */
    bool after_cr;         /* the byte before BYTES is a CR; likewise */
    framing_state state;   /* in: the state at some true cut before here; out: the state at the guess */
    size_t cut;            /* out */
    regex_match **match;   /* working memory */
    uint64_t bytes_before; /* between the first record and BYTES */
} guess;

/* What the first bytes of a file declare. */
typedef struct {
    const char *file;
    slice bytes; /* after the skipped lines; in a buffer */
    bool final, silent;

    enum { HEAD_NEEDS_MORE, HEAD_SETTLED, HEAD_BAD } outcome;
    size_t length;  /* records start here */
    size_t dropped; /* of that: the rows under the header that "skip-after-header" drops */
    bool has_header, declares_sep;
    span header;
    size_t columns;
    bad_stretch bad;
} file_head;

typedef enum {
    LAYOUT_FLAT,           /* records one after another, perhaps under a header */
    LAYOUT_JSON_CONTAINER, /* the elements of one array, or the members of one object */
    LAYOUT_XML_DOCUMENT,
    LAYOUT_UNDECIDED
} part_layout;

/* What `split` must know to make parts that read back as the same records. Any function may be NULL. */
typedef struct {
    /* From the first bytes after a file's head, or the next ones if those left it undecided. Else flat. */
    part_layout (*layout)(const framing *f, slice bytes);
    /* Why no record can follow a file's last one, which ENDING ends; or NULL. */
    const char *(*obstacle_after)(const framing *f, slice record, slice ending);
    /* Sets *OBSTACLE if a file's first record cannot follow another. */
    recut_status (*obstacle_before)(const framing *f, slice record, const char **obstacle, recut_error *err);
    const char *uneven_caveat; /* a hint for --parts and --size, or NULL */
    bool wraps_arrays;         /* a record that is a JSON array is read as one only inside another */
} part_rules;

/* A list of strings that ends in NULL. */
#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* All that is particular to one framing. Outside this folder only the choice of a field syntax compares
 * types. */
typedef struct {
    const char *name; /* of the option that chooses it */
    /* Each list may be NULL. Any option that only other framings list is refused. */
    const char *const *extensions; /* of files that are read so unless an option says otherwise */
    const char *const
        *bound_options; /* its other options that can move a record's bounds; an index hashes them */
    const char *const *field_options; /* its other options; extend_signature hashes any effect on bounds */
    const char *part_extension;       /* for a part of a file that has none */
    bool may_declare_encoding;        /* read_head may set framing.declared_encoding */

    size_t own_size;                                       /* of framing.own, which starts as zeros */
    recut_status (*prepare)(framing *f, recut_error *err); /* or NULL */
    void (*release)(void *own);                            /* or NULL; also after a failure to prepare */
    recut_status (*read_head)(framing *f, file_head *head, recut_error *err); /* or NULL */
    /* Mixes into the signature what its options do not show, such as what a file's head settled. Or NULL. */
    uint64_t (*extend_signature)(const framing *f, uint64_t hash);

    /* Damage is among its findings; it fails only for memory. */
    recut_status (*scan)(const framing *f, scan *s, recut_error *err);
    guess_quality (*guess)(const framing *f, guess *g);
    /* At the end of a file that is not empty: may warn or fail. NULL if there is nothing to say. */
    recut_status (*check_at_end)(const framing *f, scan_stats stats, const char *file, recut_error *err);

    /* Use framing_ending. NULL if all the line ends after a record belong to it. */
    size_t (*ending_length)(const framing *f, slice gap);
    bool cuts_after_ending; /* else a cut may fall among the bytes that end a record */
    part_rules parts;
} framing_type;

extern const framing_type framing_lines, framing_delimited, framing_json, framing_json_values,
    framing_members, framing_csv, framing_start, framing_xml, framing_fastq, framing_fasta,
    framing_fixed_length;

/* Each type once, and then NULL. */
const framing_type *framing_type_at(size_t index);

/* Threads may share one. It borrows its options. A copy borrows from its original, and differs only in what
 * a file's head settles, such as the dialect's separator. */
struct framing {
    const framing_type *type;
    const field_syntax *syntax; /* of its records; chosen after it, by fields/syntax.h */
    const recut_options *options;
    isa isa;
    size_t file_count; /* that it was chosen for */
    size_t max_record;
    size_t max_lookahead; /* the same for what is no record, so it does not shrink with the option */
    bool recovers;        /* a scan goes on after a bad stretch */
    delimiter delimiter;  /* of length 0 unless one was given */
    regex *trailer;       /* or NULL */
    uint64_t head_rows;   /* in a file's copy: the skipped lines, the header and the rows dropped under it */
    bool makes_parts;     /* it reads for `split`, so it warns of what parts will leave out or change */
    bool
        encoding_is_known; /* in a file's copy: from the option or a byte-order mark, so it is UTF-8 by now */

    /* Set by its type. */
    bool counts_lines;   /* a guess needs to know the lines before it */
    bool counts_bytes;   /* or the bytes before it */
    bool is_single_line; /* no record holds a line end */
    bool expects_header;
    bool has_given_names; /* by an option; the file then has no header unless "header" says so */
    bool is_headless;     /* under these options read_head has nothing to settle, so no pipe is waited on */
    bool head_is_short;   /* read_head is shown the first bytes as they come, not 64K at once */
    size_t columns;       /* in a file's header or first row; 0 if that is bad, missing or not looked at */
    bool header_is_distinct; /* no sound row would have the header's names for its values */
    size_t field_bytes; /* under "bytes": those of a record that its fields take; 0 if that is not known */
    size_t moved_start; /* where a head ends that takes more than the first record, or less; else 0 */
    uint64_t heading_hashes[2]; /* of a header and the rule under it, for header/aligned.h; or 0 */
    csv_dialect dialect;        /* for records that a separator divides */
    char declared_encoding[48]; /* that a file says its records are in; empty for UTF-8. See record_text.h */
    void *own;                  /* for the type alone */
    void *syntax_own;           /* for the syntax alone */
    void *file_state;           /* in a file's copy, which owns it: what its head means to the syntax */
    document_root *root;        /* likewise, if keys start at the root of its document; else NULL */
};

/* Chooses by the options, else by the extensions of NAMES, and checks that the options fit the choice. */
recut_status framing_open(const recut_options *options, const char *const *names, size_t name_count,
                          framing *f, recut_error *err);

/* The first that the options name, or NULL. */
const framing_type *framing_named_type(const recut_options *options);

/* The one that its extension chooses, or else plain lines. */
const framing_type *framing_type_of_name(const char *name);

static inline bool framing_is_named(const recut_options *options) {
    return framing_named_type(options) != NULL;
}

/* Whether F, which has failed to open, lacks the option of the type that an extension chose. */
bool framing_lacks_option(const framing *f);

/* Safe on all zeros and after a failed open. */
void framing_close(framing *f);

/* Whether NAME would be read as a table that has a separator, such as CSV. OPTIONS may say so too. */
bool framing_reads_table(const recut_options *options, const char *name);

/* More empty lines than this after a record are not kept with it. */
enum { LONGEST_ENDING = 64 * 1024 };

/* The start of GAP, the bytes after a record, that ends the record and would not be part of the next. */
slice framing_ending(const framing *f, slice gap);

/* If there are ODD records, which do not have WIDTH columns. NAME is as messages give it. */
void hint_at_odd_widths(const framing *f, anomaly odd, uint64_t width, const char *name);

/* The check at the end of a file that is not empty. NAME is as messages give it. */
recut_status framing_check_at_end(const framing *f, scan_stats stats, const char *name, recut_error *err);

/* The extension of NAME behind any compression suffix, without its dot; empty if it has none. */
slice framing_extension_of(const char *name);

bool framing_name_has_extension(const char *name, const char *extension);

#endif
