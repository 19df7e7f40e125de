#include "framing/footer/trailer.h"

#include "base/ascii.h"
#include "base/escape.h"
#include "framing/footer/scan.h"
#include "options/warn.h"

#include <stdio.h>

recut_status trailer_prepare(framing *f, recut_error *err) {
    const buffer *pattern = &f->options->trailer;
    return pattern->data != NULL ? regex_compile(buffer_slice(pattern), 0, &f->trailer, err) : RECUT_OK;
}

static slice without_blanks(slice text) {
    while (text.length > 0 && is_blank(text.data[text.length - 1])) {
        text.length--;
    }
    return without_white_space(text);
}

/* Cuts TEXT between characters, and marks the cut. */
static void show(slice text, char *out, size_t room) {
    escaped_text shown;
    size_t most = room;
    do {
        shown = escaped_excerpt(text.data, text.length, --most);
    } while (strlen(shown.text) >= room);
    memcpy(out, shown.text, strlen(shown.text) + 1);
}

static slice without_padding(slice number) {
    number = without_blanks(number);
    while (number.length > 1 && is_one_of(number.data[0], "0+") && is_digit(number.data[1])) {
        number = slice_from(number, 1);
    }
    return number;
}

static void keep_number(slice text, char *out, size_t room) {
    text = without_padding(text);
    show(text.length > 0 ? text : slice_of("nothing"), out, room);
}

static void keep_numbers(const regex *pattern, const regex_match *match, slice text, trailer_reading *to) {
    for (size_t i = 1; i <= regex_group_count(pattern); i++) {
        const char *name = regex_group_name(pattern, i);
        slice group = name != NULL ? regex_group(match, i, text) : (slice){0};
        if (group.data != NULL && equal_in_any_case(slice_of(name), slice_of("count"))) {
            keep_number(group, to->count, sizeof to->count);
        } else if (group.data != NULL && equal_in_any_case(slice_of(name), slice_of("total"))) {
            keep_number(group, to->total, sizeof to->total);
        }
    }
}

/* A last record that nothing ends may take in the file's last line end, which a $ is not meant to see. */
recut_status trailer_read(const framing *f, slice record, trailer_reading *reading, recut_error *err) {
    *reading = (trailer_reading){.other_rows = f->head_rows + footer_records(f)};
    regex_match *match = NULL;
    recut_status status = regex_search(f->trailer, record, &match, err);
    if (status == RECUT_END) {
        record = without_blanks(record);
        status = regex_search(f->trailer, record, &match, err);
    }
    reading->outcome = status == RECUT_OK ? TRAILER_MATCHED : TRAILER_UNMATCHED;
    if (status == RECUT_OK) {
        keep_numbers(f->trailer, match, record, reading);
    }
    show(record, reading->excerpt, sizeof reading->excerpt);
    regex_match_free(match);
    return status == RECUT_NO_MEMORY ? status : RECUT_OK;
}

bool trailer_number_is(slice text, uint64_t number) {
    char digits[LONGEST_DECIMAL + 1];
    const char *end = put_decimal(digits, number);
    text = without_padding(text);
    size_t at = 0;
    for (const char *digit = digits; digit < end; digit++) {
        at +=
            digit > digits && (end - digit) % 3 == 0 && at < text.length && is_one_of(text.data[at], ",.' _");
        if (at == text.length || text.data[at++] != (uint8_t)*digit) {
            return false;
        }
    }
    return at == text.length;
}

static recut_status judge(const trailer_reading *t, uint64_t records, const char *name, recut_error *err) {
    static const char *const damaged = "records were lost or added, or the options do not suit the file";
    const char *plural = records == 1 ? "" : "s";
    if (t->outcome != TRAILER_MATCHED) {
        char what[sizeof t->excerpt + 64] = "the file has no records";
        if (t->outcome == TRAILER_UNMATCHED) {
            snprintf(what, sizeof what, "after %" PRIu64 " record%s, the file ends in '%s'", records, plural,
                     t->excerpt);
        }
        return FAIL_AS(err, TRAILER_MISSING, name, what);
    }
    uint64_t total = records + t->other_rows;
    if (t->count[0] != '\0' && !trailer_number_is(slice_of(t->count), records)) {
        return FAIL_AS(err, TRAILER_DISAGREES, name, "count", t->count, records,
                       records == 1 ? "record" : "records",
                       trailer_number_is(slice_of(t->count), total)
                           ? "if that number includes the header and the trailer, name its group `total`"
                           : damaged);
    }
    if (t->total[0] != '\0' && !trailer_number_is(slice_of(t->total), total)) {
        return FAIL_AS(err, TRAILER_DISAGREES, name, "total", t->total, total,
                       "with its header, skipped lines and trailer",
                       trailer_number_is(slice_of(t->total), records)
                           ? "if that number is of the records alone, name its group `count`"
                           : damaged);
    }
    return RECUT_OK;
}

recut_status trailer_check(const framing *f, const scan_stats *stats, const char *name, recut_error *err) {
    recut_status status = f->trailer != NULL ? judge(&stats->trailer, stats->framed, name, err) : RECUT_OK;
    if (status == RECUT_OK || !f->options->only_checks) {
        return status;
    }
    recut_error finding;
    judge(&stats->trailer, stats->framed, NULL, &finding);
    finding.text[strcspn(finding.text, "\n")] = '\0';
    WARN(f->options, TRAILER_FAULT, name, finding.text);
    return RECUT_OK;
}
