#include "framing/separator.h"

#include "base/escape.h"
#include "options/warn.h"

static bool occurs(slice sep, const uint8_t *window, span where) {
    return memmem(window + where.begin, where.end - where.begin, sep.data, sep.length) != NULL;
}

static bool divides(const csv_dialect *d, const uint8_t *window, span record) {
    if (d->quote == CSV_NONE && d->escape == CSV_NONE) {
        return occurs(d->sep, window, record);
    }
    slice row = {window + record.begin, record.end - record.begin};
    return csv_read_field(d, row, 0, true).ending == CSV_AT_SEP;
}

/* Where the separator is the right one, this ends at the first record. */
void separator_seek(const framing *f, const uint8_t *window, findings *found) {
    const span *records = (const span *)(const void *)found->spans.data;
    size_t count = findings_records(found);
    if (f->options->sep.data == NULL || f->columns > 1 || count == 0) {
        return;
    }
    found->stats.sep = SEP_ABSENT;
    if (!occurs(f->dialect.sep, window, (span){records[0].begin, records[count - 1].end})) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        if (divides(&f->dialect, window, records[i])) {
            found->stats.sep = SEP_PRESENT;
            return;
        }
    }
}

void separator_check(const framing *f, scan_stats stats, const char *file) {
    if (stats.sep == SEP_ABSENT) {
        WARN(f->options, NO_SEPARATOR, file, ESCAPED_BYTES(f->dialect.sep.data, f->dialect.sep.length),
             f->dialect.quote != CSV_NONE ? " outside quotes" : "");
    }
}
