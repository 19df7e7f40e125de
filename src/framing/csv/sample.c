#include "framing/csv/sample.h"

#include "framing/csv/row.h"

/* The bytes of whole rows. They count twice in a row that is as wide as the one before. */
static size_t soundness(const csv_dialect *d, slice bytes, bool final) {
    size_t score = 0;
    size_t width = 0;
    for (csv_row row = {.next = 0}; row.next < bytes.length;) {
        row = csv_read_row(d, bytes, row.next, final, bytes.length);
        if (row.kind == ROW_WHOLE) {
            score += (row.next - row.begin) * (row.fields == width ? 2 : 1);
            width = row.fields;
        } else if (row.kind == ROW_RUNAWAY) {
            size_t length = 0;
            row.next = csv_find_row_end(d, bytes, row.end, true, &length);
            row.next += length;
        }
    }
    return score;
}

bool csv_shows_quote_escape(const csv_dialect *d, slice bytes, bool final) {
    const uint8_t escaped_quote[] = {'\\', (uint8_t)d->quote};
    if (d->quote == CSV_NONE || d->escape != CSV_NONE || d->quote == '\\' || d->notable['\\'] ||
        memmem(bytes.data, bytes.length, escaped_quote, sizeof escaped_quote) == NULL) {
        return false;
    }
    csv_dialect plain = *d;
    csv_dialect escaping = *d;
    plain.quote_escape = 0;
    escaping.quote_escape = '\\';
    return soundness(&escaping, bytes, final) > soundness(&plain, bytes, final);
}
