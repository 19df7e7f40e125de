/* What the references share: the file, its lines, and the way records and bad stretches are given. */
#ifndef RECUT_TESTS_REFERENCE_WALK_H
#define RECUT_TESTS_REFERENCE_WALK_H

#include "reference/reference.h"
#include "support/settled_head.h"

/* What is past the last byte, and what a search gives that finds nothing. */
enum { END = -1 };
#define NOWHERE SIZE_MAX

enum { DEEPEST = 1024 };

typedef struct {
    const sample *sample;
    const recut_options *options;
    const uint8_t *bytes;
    size_t start, size;   /* the start is after the byte-order mark, the skipped lines and any header */
    size_t most;          /* that a record may be long */
    bool pads_with_space; /* a stretch sheds all white space at its end, not only line ends */
    settled_head head;
    bool ran_out;         /* a stretch has run into the end of the file */
    size_t counted, line; /* LINE holds the byte COUNTED */
    outcome out;
} walk;

static inline int byte_at(const walk *w, size_t at) {
    return at < w->size ? w->bytes[at] : END;
}

static inline bool is_one_of(int byte, const char *set) {
    return byte > 0 && strchr(set, byte) != NULL;
}

static inline bool goes_on(const walk *w, size_t at) {
    return at < w->size && w->out.status == RECUT_OK;
}

#define LINE_ENDS "\r\n"
#define WHITE_SPACE " \t\r\n"

bool has_at(const walk *w, size_t at, slice text);

/* Each stops at the end of the file. */
size_t skip_all(const walk *w, size_t at, const char *set);
size_t skip_to(const walk *w, size_t at, const char *set);
size_t next_line(const walk *w, size_t at);

/* END, moved back over the bytes of SET but not before BEGIN. */
size_t trimmed(const walk *w, size_t begin, size_t end, const char *set);

/* The length of the record delimiter at AT, or 0. */
size_t delimiter_at(const walk *w, size_t at);
size_t longest_delimiter(const walk *w);

/* The length of a delimiter that ends the file after AT but lacks its line end, or 0. */
size_t last_delimiter_after(const walk *w, size_t at);

/* Whether the delimiter stands after AT with another line end, or with spaces before that. */
bool delimiter_nearly_after(const walk *w, size_t at);

/* After a failure, these do nothing. */
void give_record(walk *w, size_t begin, size_t end);
void give_bad(walk *w, size_t begin, size_t end);
void give_stretch(walk *w, size_t begin, size_t resume); /* whose end had to be sought */
void give_cut_off(walk *w);
void give_failure(walk *w, recut_status status, size_t at); /* AT may be NOWHERE */
void give_warning_if(walk *w, bool condition);

/* READ, under the option "sep". */
void read_with_sep(walk *w, void (*read)(walk *w));

void read_lines(walk *w);
void read_delimited(walk *w);
void read_fixed_length(walk *w);
void read_started(walk *w);
void read_json(walk *w);
const char *json_flaw_of_recovery(const walk *w, const outcome *o);
void read_csv(walk *w);
void read_xml(walk *w);
void read_fastq(walk *w);
void read_fasta(walk *w);

#endif
