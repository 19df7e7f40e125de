/* What `check` says of bytes that are not UTF-8. In another encoding, a byte of a character may pass for a
 * separator, so one missing option can make a problem of every record. One note names the option, and only
 * the first such problems are listed. */
#ifndef RECUT_VERBS_ENCODING_NOTE_H
#define RECUT_VERBS_ENCODING_NOTE_H

#include "base/escape.h"
#include "reader/read_config.h"
#include "verbs/problem_list.h"

/* Starts as all zeros. Only one thread at a time may change it. */
typedef struct {
    bool has_place;
    escaped_text file;
    problem_place place;              /* the first that is not UTF-8; its line is 0 for a header */
    uint64_t problems[PROBLEM_KINDS]; /* that the encoding may explain */
} encoding_note;

/* Whether RECORD, or a header, should be UTF-8 and is not. */
bool is_in_other_encoding(const framing *f, slice record);
bool damage_is_in_other_encoding(const framing *f, slice stretch);

/* The index of the first such record, or the count. */
size_t first_in_other_encoding(const batch *b);

void encoding_note_place(encoding_note *n, const char *file, problem_place place);

/* Whether the next such problem is to be listed. */
bool encoding_note_has_room(const encoding_note *n, problem_kind kind);

/* Adds the notes, and to the totals what was not listed. */
void encoding_note_write(const encoding_note *n, const recut_options *options, problem_list *list);

#endif
