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

/* Takes a first line such as sep=; or "sep=;", and returns what it names; empty if there is none. */
slice csv_read_sep_line(file_head *head);

/* Sets the dialect's separator. DECLARED is what such a line named. Fails if it is left to the sample, and
 * that does not settle it. */
recut_status csv_choose_sep(framing *f, const char *file, slice declared, csv_sample sample,
                            recut_error *err);

#endif
