/* Which separator a CSV file has. */
#ifndef RECUT_FRAMING_CSV_SEP_CHOICE_H
#define RECUT_FRAMING_CSV_SEP_CHOICE_H

#include "framing/framing.h"

enum { CSV_SAMPLE_BYTES = 64 * 1024 };

/* The rows by which a file is judged: those from FROM on, in a prefix of its head. */
typedef struct {
    slice bytes;
    size_t from;
    bool final;
} csv_sample;

/* What deserves a word about a choice. Each is a separator, or 0. */
typedef struct {
    char rival;    /* divides the rows as well as the chosen one */
    char quoted;   /* would divide them but for the quotes around it, while nothing else does */
    char unheeded; /* divides the rows of a .tsv file, in which no tab does */
} sep_doubts;

/* Takes a first line such as sep=; or "sep=;", and returns what it names; empty if there is none. */
slice csv_read_sep_line(file_head *head);

/* Sets the dialect's separator. DECLARED is what such a line named. */
recut_status csv_choose_sep(framing *f, const char *file, slice declared, csv_sample sample,
                            sep_doubts *doubts, recut_error *err);

void csv_report_sep_doubts(const framing *f, const char *file, sep_doubts doubts);

#endif
