#include "framing/csv/sep_choice.h"

#include "base/ascii.h"
#include "base/diagnostic.h"
#include "base/escape.h"
#include "base/spelled_bytes.h"
#include "framing/csv/row.h"
#include "framing/csv/sep_judge.h"
#include "framing/header/read.h"
#include "framing/line_walk.h"

enum { LONGEST_SEP_LINE = 16 };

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
        !starts_in_any_case(slice_from(line, quotes), slice_of("sep="))) {
        return (slice){0};
    }
    head->declares_sep = true;
    head->length = next;
    slice sep = {line.data + quotes + prefix, line.length - prefix - 2 * quotes};
    return slice_equal(sep, slice_of("\\t")) ? slice_of("\t") : sep;
}

/* A rare separator is only named, since one column might hold it and a dialect has no room for a long one. */
static recut_status detect_sep(csv_dialect *d, const char *file, csv_sample sample, recut_error *err) {
    sep_judgement j = csv_judge_sep(d, slice_from(sample.bytes, sample.from), sample.final,
                                    framing_name_has_extension(file, "tsv"));
    if (j.verdict == SEP_DOUBTFUL) {
        return FAIL_AS(err, TWO_SEPARATORS, file, bytes_spelled(j.sep).text, bytes_spelled(j.rival).text);
    }
    if (j.verdict == SEP_SURE && !j.is_usual) {
        return FAIL_AS(err, RARE_SEPARATOR, file, bytes_spelled(j.sep).text, bytes_spelled(j.idle).text);
    }
    csv_dialect_set_sep(d, lasting_byte((j.verdict == SEP_SURE ? j.sep : j.idle).data[0]));
    return RECUT_OK;
}

static bool takes_usual_sep(framing *f, const char *file, csv_sample sample) {
    const header_rule *rule = f->options->header_rule;
    if (rule == NULL) {
        return false;
    }
    csv_dialect_set_sep(&f->dialect, slice_of(framing_name_has_extension(file, "tsv") ? "\t" : ","));
    return !rule->detects_sep ||
           (sample.from < sample.bytes.length &&
            csv_read_row(&f->dialect, sample.bytes, sample.from, true, f->max_record).fields ==
                rule->usual_width);
}

recut_status csv_choose_sep(framing *f, const char *file, slice declared, csv_sample sample,
                            recut_error *err) {
    csv_dialect *d = &f->dialect;
    if (f->options->sep.data != NULL) {
        csv_dialect_set_sep(d, buffer_slice(&f->options->sep));
    } else if (declared.length > 1) {
        return FAIL_AS(err, LONG_SEP_LINE, file);
    } else if (declared.length == 1) {
        csv_dialect_set_sep(d, lasting_byte(declared.data[0]));
    } else if (!takes_usual_sep(f, file, sample)) {
        TRY(detect_sep(d, file, sample, err));
    }
    if (d->sep.data[0] == d->quote || d->sep.data[0] == d->escape) {
        return FAIL(err, RECUT_USAGE, "%s: the separator '%s' starts with the quote or the escape",
                    ESCAPED(file), ESCAPED_BYTES(d->sep.data, d->sep.length));
    }
    d->quotes_may_be_text = slice_equal(d->sep, slice_of("\t")) && f->options->quote.data == NULL;
    return RECUT_OK;
}
