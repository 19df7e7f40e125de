#include "framing/csv/sep_choice.h"

#include "base/escape.h"
#include "base/os.h"
#include "framing/csv/row.h"
#include "framing/line_walk.h"
#include "options/warn.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

enum { LONGEST_SEP_LINE = 16 };

static const char candidates[] = ",;\t|";
enum { CANDIDATES = sizeof candidates - 1 };

/* A separator outlasts the head that names it. */
static slice lasting_byte(uint8_t byte) {
#define FOUR(n) (n), (n) + 1, (n) + 2, (n) + 3
#define SIXTEEN(n) FOUR(n), FOUR((n) + 4), FOUR((n) + 8), FOUR((n) + 12)
#define SIXTY_FOUR(n) SIXTEEN(n), SIXTEEN((n) + 16), SIXTEEN((n) + 32), SIXTEEN((n) + 48)
    static const uint8_t every_byte[256] = {SIXTY_FOUR(0), SIXTY_FOUR(64), SIXTY_FOUR(128), SIXTY_FOUR(192)};
    return (slice){&every_byte[byte], 1};
}

slice csv_read_sep_line(file_head *head) {
    slice line = {head->bytes.data, 0};
    while (line.length < min_size(head->bytes.length, LONGEST_SEP_LINE) &&
           !is_line_end(line.data[line.length])) {
        line.length++;
    }
    size_t next = line.length < head->bytes.length ? after_line_end(head->bytes, line.length) : line.length;
    size_t quotes = line.length >= 2 && line.data[0] == '"' && line.data[line.length - 1] == '"';
    size_t prefix = strlen("sep=");
    if (line.length == LONGEST_SEP_LINE || line.length <= prefix + 2 * quotes ||
        strncasecmp((const char *)line.data + quotes, "sep=", prefix) != 0) {
        return (slice){0};
    }
    head->declares_sep = true;
    head->length = next;
    slice sep = {line.data + quotes + prefix, line.length - prefix - 2 * quotes};
    return slice_equal(sep, slice_of("\\t")) ? slice_of("\t") : sep;
}

/* The share of the rows that have the commonest number of fields above one. */
typedef struct {
    size_t even, rows;
} evenness;

/* ROWS_WITH has room for any number of fields. */
static evenness measure(const csv_dialect *d, csv_sample sample, uint32_t *rows_with) {
    memset(rows_with, 0, (sample.bytes.length - sample.from + 2) * sizeof *rows_with);
    evenness e = {0, 0};
    bool divides_first = false;
    for (size_t at = sample.from; at < sample.bytes.length;) {
        csv_row row = csv_read_row(d, sample.bytes, at, sample.final, CSV_SAMPLE_BYTES);
        if (row.kind == ROW_WHOLE || (row.kind != ROW_BLANK && e.rows == 0)) {
            divides_first |= e.rows == 0 && row.fields > 1;
            rows_with[row.fields]++;
            e.even = row.fields > 1 ? max_size(e.even, rows_with[row.fields]) : e.even;
        }
        e.rows += row.kind != ROW_BLANK && (row.kind != ROW_UNSETTLED || e.rows == 0);
        at = row.next;
    }
    e.even = divides_first || 2 * (size_t)rows_with[1] <= e.rows ? e.even : 0;
    return e;
}

typedef enum { NOWHERE, ONLY_IN_QUOTES, OUTSIDE_QUOTES } occurrence;

static bool starts_comment(const csv_dialect *d, csv_sample sample, size_t at) {
    slice rest = {sample.bytes.data + at, min_size(d->comment.length, sample.bytes.length - at)};
    return rest.length > 0 && (at == sample.from || is_line_end(rest.data[-1])) &&
           slice_equal(rest, d->comment);
}

/* Where fields start is not known yet, so a quote opens anywhere but at the end of a word, as in 5" disk. */
static occurrence occurrence_of(char sep, const csv_dialect *d, csv_sample sample) {
    occurrence found = NOWHERE;
    const uint8_t *bytes = sample.bytes.data;
    for (size_t at = sample.from; at < sample.bytes.length; at++) {
        bool after_word = at > sample.from && (bytes[at - 1] >= 0x80 || isalnum(bytes[at - 1]));
        if (starts_comment(d, sample, at)) {
            size_t length = 0;
            at = csv_find_comment_end(d, sample.bytes, at + d->comment.length, true, &length);
        } else if (bytes[at] == d->quote && !after_word) {
            size_t close = csv_find_closing_quote(d, sample.bytes, at + 1);
            if (close < sample.bytes.length && memchr(bytes + at, sep, close - at) != NULL) {
                found = ONLY_IN_QUOTES;
            }
            at = close;
        } else if (bytes[at] == (uint8_t)sep) {
            return OUTSIDE_QUOTES;
        } else {
            at += bytes[at] == d->escape;
        }
    }
    return found;
}

static recut_status measure_candidates(csv_dialect d, csv_sample sample, evenness *of, recut_error *err) {
    size_t length = sample.bytes.length - sample.from;
    uint32_t *rows_with = os_malloc((length + 2) * sizeof *rows_with);
    if (rows_with == NULL) {
        return FAIL_MEMORY(err);
    }
    for (size_t i = 0; i < CANDIDATES; i++) {
        char sep = candidates[i];
        of[i] = (evenness){0, 1};
        if (sep != d.quote && sep != d.escape &&
            memchr(sample.bytes.data + sample.from, sep, length) != NULL) {
            csv_dialect_set_sep(&d, lasting_byte((uint8_t)sep));
            of[i] = measure(&d, sample, rows_with);
        }
    }
    free(rows_with);
    return RECUT_OK;
}

/* The rows are one column, so any separator will do that leaves them whole. */
static char idle_candidate(const evenness *of) {
    size_t i = 0;
    while (i + 1 < CANDIDATES && of[i].even > 0) {
        i++;
    }
    return candidates[i];
}

static char likeliest(const csv_dialect *d, csv_sample sample, const evenness *of, sep_doubts *doubts) {
    char chosen = 0;
    evenness best = {0, 1};
    for (size_t i = 0; i < CANDIDATES; i++) {
        evenness e = of[i];
        if (e.even == 0 || occurrence_of(candidates[i], d, sample) == ONLY_IN_QUOTES) {
            continue;
        }
        if (e.even * best.rows > best.even * e.rows) {
            best = e;
            chosen = candidates[i];
            doubts->rival = 0;
        } else if (e.even * best.rows == best.even * e.rows && doubts->rival == 0) {
            doubts->rival = candidates[i];
        }
    }
    if (chosen != 0) {
        return chosen;
    }
    if (of[0].even > 0) {
        doubts->quoted = candidates[0];
    }
    return idle_candidate(of);
}

static recut_status detect_sep(csv_dialect *d, csv_sample sample, sep_doubts *doubts, recut_error *err) {
    evenness of[CANDIDATES];
    TRY(measure_candidates(*d, sample, of, err));
    csv_dialect_set_sep(d, lasting_byte((uint8_t)likeliest(d, sample, of, doubts)));
    return RECUT_OK;
}

/* The extension decides, but a table that was saved with another separator is not passed off as one column.
 */
static recut_status take_tab(csv_dialect *d, csv_sample sample, sep_doubts *doubts, recut_error *err) {
    csv_dialect_set_sep(d, lasting_byte('\t'));
    if (occurrence_of('\t', d, sample) == OUTSIDE_QUOTES) {
        return RECUT_OK;
    }
    evenness of[CANDIDATES];
    TRY(measure_candidates(*d, sample, of, err));
    for (size_t i = 0; i < CANDIDATES && doubts->unheeded == 0; i++) {
        if (of[i].even > 1 && of[i].even == of[i].rows &&
            occurrence_of(candidates[i], d, sample) == OUTSIDE_QUOTES) {
            doubts->unheeded = candidates[i];
        }
    }
    return RECUT_OK;
}

recut_status csv_choose_sep(framing *f, const char *file, slice declared, csv_sample sample,
                            sep_doubts *doubts, recut_error *err) {
    csv_dialect *d = &f->dialect;
    if (f->options->sep.data != NULL) {
        csv_dialect_set_sep(d, buffer_slice(&f->options->sep));
    } else if (declared.length > 1) {
        return FAIL(err, RECUT_USAGE,
                    "%s: the sep= line names more than one byte; give the separator with " OPTION("sep"), ESCAPED(file));
    } else if (declared.length == 1) {
        csv_dialect_set_sep(d, lasting_byte(declared.data[0]));
    } else {
        TRY((framing_name_has_extension(file, "tsv") ? take_tab : detect_sep)(d, sample, doubts, err));
    }
    if (d->sep.data[0] == d->quote || d->sep.data[0] == d->escape) {
        return FAIL(err, RECUT_USAGE, "%s: the separator '%s' starts with the quote or the escape",
                    ESCAPED(file), ESCAPED_BYTES(d->sep.data, d->sep.length));
    }
    d->quotes_may_be_text = slice_equal(d->sep, slice_of("\t")) && f->options->quote.data == NULL;
    return RECUT_OK;
}

void csv_report_sep_doubts(const framing *f, const char *file, sep_doubts doubts) {
    if (doubts.rival != 0) {
        WARN(f->options, TWO_SEPARATORS, file, ESCAPED_BYTES(f->dialect.sep.data, 1),
             ESCAPED_BYTES(&doubts.rival, 1));
    }
    if (doubts.quoted != 0) {
        WARN(f->options, SEPARATOR_QUOTED, file, doubts.quoted);
    }
    if (doubts.unheeded != 0) {
        WARN(f->options, NO_TAB, file, doubts.unheeded, doubts.unheeded);
    }
}
